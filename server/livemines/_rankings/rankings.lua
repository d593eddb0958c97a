-- A ranking is a sorted set with one member for each player, the best first. A hash for each
-- player and term has their members by the ranking's name.

local function rank_of(ranking, member)
  return (member and call('ZRANK', ranking, member) or -1) + 1
end

-- The scores say whose ranks can have changed. Without them, only the player's own times have.
local function announce(channel, player, before, after)
  call('SPUBLISH', channel, player .. ' ' .. (before or 'inf') .. ' ' .. (after or 'inf'))
end

-- The combined ranking's member holds the player's three, and their sum is its score.
local function combined(entries, parts)
  local members, latest, sum = call('HMGET', entries, unpack(parts)), '', 0
  for _, member in ipairs(members) do
    if not member then
      return false
    end
    local ended_at, time = member:match('^(%d+) %S+ %S+ (%d+)')
    latest, sum = ended_at > latest and ended_at or latest, sum + tonumber(time)
  end
  return latest .. '|' .. table.concat(members, '|'), tostring(sum)
end

local function game_in(member)
  return member:match('^%d+ %S+ (%S+)')
end

-- Keys: the barred players, the removed games, and then each offer's ranking and hash.
-- Gives why the first offer was refused, or its rank before and after and whether it holds the row.
function operations.offer_rows(keys, player, offers, announces_all)
  if call('SISMEMBER', keys[1], player) == 1 then
    return {'barred', 0, 0, false}
  end
  even_when_full() -- A full Redis takes no move, so these are only the games that have ended.
  local first
  for i, offer in ipairs(offers) do
    local ranking, entries = keys[2 * i + 1], keys[2 * i + 2]
    local name, channel, expires_at, member, score, replaces, parts = unpack(offer)
    if #parts > 0 then
      member, score = combined(entries, parts)
    end
    local old = call('HGET', entries, name)
    local before, previous_rank = old and call('ZSCORE', ranking, old), i == 1 and rank_of(ranking, old)
    local gain = before and member and tonumber(before) - tonumber(score)
    local removed = not replaces and call('SISMEMBER', keys[2], game_in(member)) == 1
    local better = not before or gain and (gain > 0 or gain == 0 and member < old)
    local moves = not removed and (better or replaces) and (member ~= old or member and gain ~= 0)
    if moves then
      if old then
        call('ZREM', ranking, old)
        call('HDEL', entries, name)
      end
      if member then
        call('ZADD', ranking, score, member)
        call('HSET', entries, name, member)
      end
      if member and expires_at > 0 then
        call('PEXPIREAT', ranking, expires_at)
        call('PEXPIREAT', entries, expires_at)
      end
      announce(channel, player, before, member and score)
    elseif announces_all and before then
      announce(channel, player, before, before)
    elseif #parts == 0 and not replaces then
      call('SPUBLISH', channel, player)
    end
    if i == 1 then
      local now = call('HGET', entries, name)
      first = {removed and 'removed' or '', previous_rank, rank_of(ranking, now), now == member}
    end
  end
  return first
end

-- Keys: the player's hash, and then a ranking for each of the names and members.
function operations.drop_rows(keys, player, channel_prefix, rows)
  even_when_full()
  for i, row in ipairs(rows) do
    local name, member = unpack(row)
    if call('HGET', keys[1], name) == member then
      announce(channel_prefix .. name, player, call('ZSCORE', keys[i + 1], member))
      call('ZREM', keys[i + 1], member)
      call('HDEL', keys[1], name)
    end
  end
  return true
end

function operations.ranking_page(keys, name, offset, limit, centred)
  local own = call('HGET', keys[2], name)
  local rank = rank_of(keys[1], own)
  if centred and rank > 0 then
    offset = math.max(0, rank - 1 - math.floor(limit / 2))
  end
  return {
    call('ZCARD', keys[1]),
    offset,
    call('ZRANGE', keys[1], offset, offset + limit - 1, 'WITHSCORES'),
    rank,
    rank > 0 and {own, call('ZSCORE', keys[1], own)} or {},
  }
end

function operations.ranks(keys, members)
  local ranks = {}
  for i, member in ipairs(members) do
    ranks[i] = rank_of(keys[1], member)
  end
  return ranks
end
