-- Keys: the player's outbox, its queue, the mark of a deleted player, and their open game.
local function post(keys, row, queueing)
  call('SADD', keys[1], row)
  operations.commands(keys, queueing)
end

function operations.post_result(keys, game, row, queueing)
  if call('EXISTS', keys[3]) == 1 then
    return false
  end
  even_when_full() -- This is what lets the game leave Redis.
  if call('HGET', keys[4], 'game') == game then
    call('DEL', keys[4])
  end
  post(keys, row, queueing)
  return true
end

-- Gives up the open game, and opens this one if it has a row.
function operations.open_game(keys, game, row, lifetime, queueing)
  local open = call('HMGET', keys[4], 'game', 'row')
  if open[1] == game or call('EXISTS', keys[3]) == 1 then
    return false
  end
  -- Notes from two nodes can cross, and it is the game that began first that was left.
  if open[1] and row ~= '' and cjson.decode(row).started_at < cjson.decode(open[2]).started_at then
    post(keys, row, queueing)
    return true
  end
  if open[1] then
    post(keys, open[2], queueing)
    call('DEL', keys[4])
  end
  if row ~= '' then
    call('HSET', keys[4], 'game', game, 'row', row)
    call('PEXPIRE', keys[4], lifetime)
  end
  return true
end
