
-- A series is a sorted set of "TIME ENDED_AT PLAYER GAME 3BV", scored by the start of the period.
-- Within a period the members sort the fastest first.
local function player_in(contender)
  return string.match(contender, '^%S+ %S+ (%S+)')
end

-- Keys: the series, and the barred players. Gives whether the contender is kept.
function operations.add_contender(keys, start, contender, most, most_each)
  local series, barred = unpack(keys)
  if call('SISMEMBER', barred, player_in(contender)) == 1 then
    return false -- Nothing may be added behind a deletion.
  end
  call('ZADD', series, start, contender)
  if most > 0 then
    local kept, each = 0, {}
    for _, member in ipairs(call('ZRANGEBYSCORE', series, start, start)) do
      local player = player_in(member)
      each[player] = (each[player] or 0) + 1
      if kept < most and each[player] <= most_each then
        kept = kept + 1
      else
        call('ZREM', series, member)
      end
    end
  end
  return call('ZSCORE', series, contender) ~= false
end

function operations.forget_contender(keys, player)
  even_when_full()
  for _, member in ipairs(call('ZRANGE', keys[1], 0, -1)) do
    if player_in(member) == player then
      call('ZREM', keys[1], member)
    end
  end
  return true
end
