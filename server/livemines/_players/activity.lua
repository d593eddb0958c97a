
-- `shown` is 'listed', 'unlisted', or what followers are told instead: 'race', 'open_race', 'daily'.
function operations.note_activity(keys, game, now, shown, unfinished, oldest, lifetime, most)
  local player, games, going = keys[1], keys[2], keys[3]
  if call('EXISTS', player) == 0 then
    return false
  end
  call('ZADD', games, now, game)
  call('ZREMRANGEBYSCORE', games, 0, oldest)
  call('PEXPIRE', games, lifetime)
  if unfinished then
    call('ZADD', going, now, game)
    call('ZREMRANGEBYRANK', going, 0, -most - 1)
    call('PEXPIRE', going, lifetime)
  end

  local stored = call('HMGET', player, 'playing', 'elsewhere')
  local playing, was = stored[1] or '', stored[2] or ''
  local elsewhere = shown
  if was == 'unlisted' and shown ~= 'listed' then
    -- A race and the daily have no `listed` of the player's own, so their last choice holds.
    elsewhere = was
  elseif shown == 'listed' or shown == 'open_race' then
    playing, elsewhere = game, ''
  end
  if playing ~= (stored[1] or '') or elsewhere ~= was then
    call('HSET', player, 'playing', playing, 'elsewhere', elsewhere)
    call('SPUBLISH', player, '')
  end
  return true
end

function operations.forget_games(keys, forgotten)
  local player, games, going = unpack(keys)
  even_when_full()
  for _, game in ipairs(forgotten) do
    call('ZREM', games, game)
    call('ZREM', going, game)
    if call('HGET', player, 'playing') == game then
      call('HDEL', player, 'playing')
    end
  end
  return true
end
