
-- A ranking's keys: a sorted set for each level, the combined one, then the player's own best times
-- at each level. The player's rows always follow from those.
local LEVELS, COMBINED = 3, 4

local function rows_of(keys)
  local rows, parts, latest, sum = {}, {}, '', 0
  for level = 1, LEVELS do
    local best = call('ZRANGE', keys[COMBINED + level], 0, 0, 'WITHSCORES')
    if best[1] then
      rows[level] = best
      parts[#parts + 1] = best[1] .. '|' .. best[2]
      sum = sum + tonumber(best[2])
      local ended_at = string.sub(best[1], 1, 13)
      latest = ended_at > latest and ended_at or latest
    end
  end
  if #parts == LEVELS then
    rows[COMBINED] = {latest .. '|' .. table.concat(parts, '|'), tostring(sum)}
  end
  return rows
end

local function rank_of(list, row)
  return (row and call('ZRANK', list, row[1]) or -1) + 1
end

function operations.rerank(keys, player, action, level, expires_at, own_best, member, time, game)
  if action ~= 'add' then
    even_when_full()
  end
  local own, barred_players, removed_games = keys[COMBINED + level], keys[8], keys[9]
  local barred = call('SISMEMBER', barred_players, player) == 1
  local before, dropped = rows_of(keys), {}
  local previous_rank = rank_of(keys[level], before[level])

  if action == 'add' then
    if barred or call('SISMEMBER', removed_games, game) == 1 then
      return {barred and 'barred' or 'removed', 0, 0, false, false, {}}
    end
    call('ZADD', own, time, member)
    dropped = call('ZRANGE', own, own_best, -1, 'WITHSCORES')
    call('ZREMRANGEBYRANK', own, own_best, -1)
    if expires_at > 0 then
      call('PEXPIREAT', own, expires_at)
    end
  elseif action == 'remove' then
    call('ZREM', own, member)
  elseif action == 'clear' then
    call('DEL', unpack(keys, COMBINED + 1, COMBINED + LEVELS))
  end

  local after = barred and {} or rows_of(keys)
  for list = 1, COMBINED do
    local old, new, moved = before[list], after[list], false
    if old and not (new and new[1] == old[1]) then
      moved = call('ZREM', keys[list], old[1]) == 1
    end
    if new and call('ZADD', keys[list], new[2], new[1]) == 1 then
      moved = true
      if expires_at > 0 then
        call('PEXPIREAT', keys[list], expires_at)
      end
    end
    -- The times say whose ranks can have changed. Without them, only the player's own list has.
    if moved or (new and action == 'none') then -- That action also follows a change of name.
      local times = (old and old[2] or 'inf') .. ' ' .. (new and new[2] or 'inf')
      local returned = moved and action == 'none' -- An unbanned player moves all below them.
      call('SPUBLISH', keys[9 + list], player .. ' ' .. times .. (returned and ' inf' or ''))
    elseif list == level and action ~= 'none' then
      call('SPUBLISH', keys[9 + list], player)
    end
  end

  local holds_place = after[level] ~= nil and after[level][1] == member
  local kept = member ~= nil and call('ZSCORE', own, member) ~= false
  return {'', previous_rank, rank_of(keys[level], after[level]), holds_place, kept, dropped}
end

function operations.ranking_page(keys, list, offset, limit, centred)
  local row = rows_of(keys)[list]
  local rank = rank_of(keys[list], row)
  if centred and rank > 0 then
    offset = math.max(0, rank - 1 - math.floor(limit / 2))
  end
  return {
    call('ZCARD', keys[list]),
    offset,
    call('ZRANGE', keys[list], offset, offset + limit - 1, 'WITHSCORES'),
    rank,
    row or {},
    list <= LEVELS and call('ZRANGE', keys[COMBINED + list], 0, -1, 'WITHSCORES') or {},
  }
end

function operations.ranks(keys, members)
  local ranks = {}
  for i, member in ipairs(members) do
    ranks[i] = rank_of(keys[1], {member})
  end
  return ranks
end
