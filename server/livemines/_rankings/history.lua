
function operations.record_game(keys, game, ended_at, entry, totals_name, won, longest)
  local player, entries, order, totals = unpack(keys)
  if call('EXISTS', player) == 0 then
    return false
  end
  if call('HEXISTS', entries, game) == 1 then
    call('HSET', entries, game, entry)
    return false
  end
  if call('ZCARD', order) >= longest then
    local oldest = call('ZRANGE', order, 0, 0, 'WITHSCORES')
    if ended_at <= tonumber(oldest[2]) then
      return false -- It was counted before it fell off the end.
    end
    call('ZREM', order, oldest[1])
    call('HDEL', entries, oldest[1])
  end
  call('HSET', entries, game, entry)
  call('ZADD', order, ended_at, game)
  if totals_name ~= '' then
    call('HINCRBY', totals, totals_name .. ':played', 1)
    if won then
      call('HINCRBY', totals, totals_name .. ':won', 1)
      local streak = call('HINCRBY', totals, totals_name .. ':streak', 1)
      if streak > tonumber(call('HGET', totals, totals_name .. ':best_streak') or 0) then
        call('HSET', totals, totals_name .. ':best_streak', streak)
      end
    else
      call('HDEL', totals, totals_name .. ':streak')
    end
  end
  return call('PERSIST', player) == 1
end
