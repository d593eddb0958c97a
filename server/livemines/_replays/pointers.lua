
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

-- Puts a packed path in place of the batches that it was made from, to last as long as the log.
-- Gives the log's lifetime, or false if the batches have changed.
function operations.pack_pointer(keys, seen, path, longest)
  local log, batches, packed = unpack(keys)
  if call('STRLEN', batches) ~= seen then
    return false
  end
  even_when_full()
  local lifetime = call('PTTL', log)
  if path == '' or lifetime == -2 then
    call('DEL', batches, packed)
    return 0
  end
  if seen > 0 then
    call('SET', packed, path)
    call('DEL', batches)
  end
  call('PEXPIRE', packed, lifetime == -1 and longest or lifetime)
  return lifetime
end
