
-- Keys: the player's usual ones, then their open games at each level.
function operations.drop_archived_history(keys, games, longest, levels)
  local _, entries, order, totals, unlisted = unpack(keys)
  if call('EXISTS', totals, order) == 0 then
    return false -- The player has been deleted.
  end
  even_when_full()
  if call('ZCARD', order) >= longest then
    -- Games have fallen off the end, and a shorter history would no longer show it.
    call('HSET', totals, 'counted_until', call('ZRANGE', order, 0, 0, 'WITHSCORES')[2])
  end
  call('HSET', totals, 'archived', 1)
  for _, game in ipairs(games) do
    call('HDEL', entries, game)
    call('ZREM', order, game)
    call('SREM', unlisted, game)
    for i = #keys - levels + 1, #keys do
      call('LREM', keys[i], 0, game)
    end
  end
  return true
end

function operations.has_older_history(keys, longest)
  local _, _, order, totals = unpack(keys)
  return call('HEXISTS', totals, 'archived') == 1 or call('ZCARD', order) >= longest
end

function operations.amend_game(keys, game, entry)
  local entries = keys[2]
  even_when_full()
  return call('HEXISTS', entries, game) == 1 and call('HSET', entries, game, entry) == 0
end
