
-- `shown` is 'listed' or 'open_race' for a game that followers see, 'unlisted' by the player's own
-- choice, 'withheld' for any other reason, or else where followers are told that the player has gone.
function operations.note_activity(keys, game, now, shown, deadline, unfinished, oldest, lifetime, most)
  local gone, whereabouts, games, going = unpack(keys)
  if call('EXISTS', gone) == 1 then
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

  local stored = call('HMGET', whereabouts, 'playing', 'elsewhere')
  local playing, was = stored[1] or '', stored[2] or ''
  local elsewhere = shown
  if was == 'unlisted' and shown ~= 'listed' then
    -- Not every game has a `listed` of the player's own, so their last choice holds.
    elsewhere = was
  elseif shown == 'listed' or shown == 'open_race' then
    playing, elsewhere = game, ''
  elseif shown == 'withheld' then
    playing, elsewhere = '', ''
  end
  local at = elsewhere == 'unlisted' and 0 or now
  call('HSET', whereabouts, 'playing', playing, 'elsewhere', elsewhere, 'until', deadline, 'at', at)
  call('PEXPIRE', whereabouts, lifetime)
  if playing ~= (stored[1] or '') or elsewhere ~= was then
    call('SPUBLISH', whereabouts, '')
  end
  return true
end

function operations.forget_games(keys, forgotten)
  local whereabouts, games, going = unpack(keys)
  even_when_full()
  for _, game in ipairs(forgotten) do
    call('ZREM', games, game)
    call('ZREM', going, game)
    if call('HGET', whereabouts, 'playing') == game then
      call('HDEL', whereabouts, 'playing')
    end
  end
  return true
end
