-- A queue is a sorted set. A waiting job is its id, scored by when it is due. A running one is
-- "!" and its id, scored by when its lease ends, so a job that is added while it runs runs again.
-- Jobs go on in a full Redis, since they are what deletes and archives.

local function earliest(queue)
  return tonumber(call('ZRANGE', queue, 0, 0, 'WITHSCORES')[2]) or false
end

local function holds_lease(queue, id, lease)
  return tonumber(call('ZSCORE', queue, '!' .. id)) == tonumber(lease)
end

-- Keys: the set-aside jobs, those that await the database, then a queue for each kind.
function operations.survey_jobs(keys, now)
  if call('EXISTS', unpack(keys)) == 0 then
    return {0, false, {}}
  end
  local queues = {}
  for i = 3, #keys do
    local due = earliest(keys[i])
    queues[i - 2] = {due, due and call('ZCOUNT', keys[i], '-inf', now) or 0}
  end
  return {call('HLEN', keys[1]), earliest(keys[2]), queues}
end

function operations.claim_jobs(keys, now, lease, most)
  even_when_full()
  local queue, claimed, seen = keys[1], {}, {}
  for _, member in ipairs(call('ZRANGEBYSCORE', queue, '-inf', now, 'LIMIT', 0, most)) do
    local id = string.gsub(member, '^!', '')
    call('ZREM', queue, member)
    if not seen[id] then
      seen[id], claimed[#claimed + 1] = true, id
    end
  end
  for _, id in ipairs(claimed) do
    call('ZADD', queue, lease, '!' .. id)
  end
  return {claimed, earliest(queue)}
end

function operations.renew_job(keys, id, lease, longer)
  even_when_full()
  return holds_lease(keys[1], id, lease) and call('ZADD', keys[1], longer, '!' .. id) == 0
end

-- Keys: the queue, the counts of failures, the channel, and the jobs that await the database.
function operations.finish_job(keys, id, lease, name, again, kind)
  even_when_full()
  if holds_lease(keys[1], id, lease) then
    call('ZREM', keys[1], '!' .. id)
  end
  if name ~= '' then
    call('HDEL', keys[2], name)
    call('ZREM', keys[4], name)
  end
  if again ~= '' then
    call('ZADD', keys[1], 'LT', again, id)
    call('SPUBLISH', keys[3], kind .. ' ' .. again)
  end
  return true
end
