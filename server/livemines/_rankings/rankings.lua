
-- A league's keys: a board for each level, the combined board, then the player's own best times
-- at each level. The player's rows on the boards always follow from those.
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

local function rank_of(board, row)
  return (row and call('ZRANK', board, row[1]) or -1) + 1
end

function operations.rerank(keys, player, action, level, expires_at, own_best, member, time, game)
  local own, barred_players, removed_games, channel = keys[COMBINED + level], unpack(keys, 8)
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

  local after, changes = barred and {} or rows_of(keys), 0
  for board = 1, COMBINED do
    local old, new = before[board], after[board]
    if old and not (new and new[1] == old[1]) then
      changes = changes + call('ZREM', keys[board], old[1])
    end
    if new and call('ZADD', keys[board], new[2], new[1]) == 1 then
      changes = changes + 1
      if expires_at > 0 then
        call('PEXPIREAT', keys[board], expires_at)
      end
    end
  end
  if changes > 0 then
    call('SPUBLISH', channel, '')
  end

  local holds_place = after[level] ~= nil and after[level][1] == member
  local kept = member ~= nil and call('ZSCORE', own, member) ~= false
  return {'', previous_rank, rank_of(keys[level], after[level]), holds_place, kept, dropped}
end

function operations.ranking_page(keys, board, offset, limit, centred)
  local row = rows_of(keys)[board]
  local rank = rank_of(keys[board], row)
  if centred and rank > 0 then
    offset = math.max(0, rank - 1 - math.floor(limit / 2))
  end
  return {
    call('ZCARD', keys[board]),
    offset,
    call('ZRANGE', keys[board], offset, offset + limit - 1, 'WITHSCORES'),
    rank,
    row or {},
    board <= LEVELS and call('ZRANGE', keys[COMBINED + board], 0, -1, 'WITHSCORES') or {},
  }
end
