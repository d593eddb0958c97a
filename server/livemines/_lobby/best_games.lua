
-- `offers` holds each game after its interest, as ZADD takes them.
function operations.offer_games(keys, offers, withdrawn, now, stale, most)
  local by_interest, by_time = keys[1], keys[2]
  local function remove(games)
    if #games > 0 then
      call('ZREM', by_interest, unpack(games))
      call('ZREM', by_time, unpack(games))
    end
  end
  remove(withdrawn)
  remove(call('ZRANGEBYSCORE', by_time, 0, stale, 'LIMIT', 0, 1000))
  if #offers > 0 then
    call('ZADD', by_interest, unpack(offers))
    for i = 1, #offers, 2 do
      offers[i] = now
    end
    call('ZADD', by_time, unpack(offers))
  end
  remove(call('ZRANGE', by_interest, 0, -most - 1))
  return true
end

function operations.offered_games(keys, stale, most)
  local fresh = {}
  for _, game in ipairs(call('ZREVRANGE', keys[1], 0, -1)) do
    if #fresh < most and tonumber(call('ZSCORE', keys[2], game) or 0) > stale then
      fresh[#fresh + 1] = game
    end
  end
  return fresh
end
