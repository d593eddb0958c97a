
-- The channels are the game's own, so a pointer reaches only nodes whose clients see the board.
function operations.add_pointer_batch(keys, announcement, batch, most, lifetime, queueing)
  local log, batches = keys[1], keys[2]
  if announcement ~= '' then
    call('SPUBLISH', log .. ':players', announcement)
    call('SPUBLISH', log .. ':spectators', announcement)
  end
  if batch == '' or call('EXISTS', log) == 0 or call('STRLEN', batches) + #batch > most then
    return false
  end
  call('APPEND', batches, batch)
  call('PEXPIRE', batches, lifetime)
  for _, command in ipairs(queueing) do
    call(unpack(command))
  end
  return true
end
