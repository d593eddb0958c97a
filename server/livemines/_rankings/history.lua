local MOST_RUNS = 16

-- A streak is kept as runs of wins between the games that are given up: "5 GAME 2". Such a game
-- may yet end, and its result then takes its place.
local function read_runs(streaks, totals, name)
  local text = call('HGET', streaks, name) or call('HGET', totals, name .. ':streak') or '0'
  local runs = {}
  for word in string.gmatch(text, '%S+') do
    runs[#runs + 1] = word
  end
  return runs
end

local function write_runs(streaks, totals, name, runs)
  local best = call('HGET', totals, name .. ':best_win_streak')
    or call('HGET', totals, name .. ':best_streak')
    or 0
  for i = 1, #runs, 2 do
    best = math.max(tonumber(best), tonumber(runs[i]))
  end
  call('HSET', streaks, name, table.concat(runs, ' ', math.max(1, #runs - 2 * MOST_RUNS)))
  call('HSET', totals, name .. ':win_streak', runs[#runs], name .. ':best_win_streak', best)
end

local function runs_after(runs, game, won, was_given_up)
  if not was_given_up then
    runs[#runs] = runs[#runs] + 1
    return won and runs or {0}
  end
  for i = 2, #runs, 2 do
    if runs[i] == game and not won then
      return {unpack(runs, i + 1)}
    elseif runs[i] == game then
      runs[i - 1] = runs[i - 1] + 1 + table.remove(runs, i + 1)
      table.remove(runs, i)
      break
    end
  end
  return runs
end

local function count(totals, streaks, given_up, name, game, won)
  local was_given_up = call('ZREM', given_up, game) == 1
  if was_given_up then
    call('HINCRBY', totals, name .. ':given_up', -1)
  end
  local runs = runs_after(read_runs(streaks, totals, name), game, won, was_given_up)
  write_runs(streaks, totals, name, runs)
  call('HINCRBY', totals, name .. ':played', 1)
  if won then
    call('HINCRBY', totals, name .. ':won', 1)
    local streak = call('HINCRBY', totals, name .. ':streak', 1)
    if streak > tonumber(call('HGET', totals, name .. ':best_streak') or 0) then
      call('HSET', totals, name .. ':best_streak', streak)
    end
  else
    call('HDEL', totals, name .. ':streak')
  end
end

function operations.record_game(keys, game, ended_at, entry, totals_name, won, public, longest)
  local player, entries, order, totals, unlisted, streaks, given_up = unpack(keys)
  if call('EXISTS', player) == 0 then
    return false
  end
  local known = call('HEXISTS', entries, game) == 1
  if known then
    even_when_full() -- It is only amended, as when a moderator removes its result.
  elseif ended_at <= tonumber(call('HGET', totals, 'counted_until') or 0) then
    return false
  elseif call('ZCARD', order) >= longest then
    local oldest = call('ZRANGE', order, 0, 0, 'WITHSCORES')
    if ended_at <= tonumber(oldest[2]) then
      return false -- It was counted before it fell off the end.
    end
    call('ZREM', order, oldest[1])
    call('HDEL', entries, oldest[1])
    call('SREM', unlisted, oldest[1])
  end
  call('HSET', entries, game, entry)
  call('ZADD', order, ended_at, game)
  if not public then
    call('SADD', unlisted, game)
  end
  if not known and totals_name ~= '' then
    count(totals, streaks, given_up, totals_name, game, won)
  end
  -- A guest becomes a lasting player.
  for _, key in ipairs({player, totals, streaks}) do
    call('PERSIST', key)
  end
  return true
end

function operations.give_up(keys, game, totals_name, now, lifetime)
  local player, entries, _, totals, _, streaks, given_up = unpack(keys)
  local guest_ms = call('PTTL', player)
  if guest_ms == -2 or call('HEXISTS', entries, game) == 1 then
    return false
  end
  if call('ZADD', given_up, 'NX', now, game) == 0 then
    return false
  end
  call('ZREMRANGEBYSCORE', given_up, 0, now - lifetime)
  call('PEXPIRE', given_up, lifetime)
  call('HINCRBY', totals, totals_name .. ':given_up', 1)
  local runs = read_runs(streaks, totals, totals_name)
  runs[#runs + 1] = game
  runs[#runs + 1] = 0
  write_runs(streaks, totals, totals_name, runs)
  if guest_ms >= 0 then
    call('PEXPIRE', totals, math.max(guest_ms, lifetime))
    call('PEXPIRE', streaks, math.max(guest_ms, lifetime))
  end
  return true
end

function operations.history_page(keys, offset, limit, own)
  local _, entries, order, _, unlisted = unpack(keys)
  local games = call('ZDIFF', own and 1 or 2, unpack(own and {order} or {order, unlisted}))
  local page = {}
  for i = #games - offset, math.max(1, #games - offset - limit + 1), -1 do
    page[#page + 1] = call('HGET', entries, games[i]) or nil
  end
  return {#games, page}
end
