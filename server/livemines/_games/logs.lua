
function operations.create(keys, header, lifetime)
  if call('EXISTS', keys[1]) == 1 then
    return false
  end
  call('RPUSH', keys[1], header)
  call('PEXPIRE', keys[1], lifetime)
  return true
end

function operations.append(keys, length, tip, records, lifetime, node, listening)
  local log = keys[1]
  -- The length alone would do, but for a failover: then another history can be just as long.
  local known = call('LRANGE', log, length - 1, -1)
  if known[1] ~= tip then
    return {0, call('LRANGE', log, 0, -1)}
  elseif #known > 1 then
    table.remove(known, 1)
    return {length, known}
  end
  if #records > 0 then
    call('RPUSH', log, unpack(records))
    call('PEXPIRE', log, lifetime)
    -- Most games have no listener but the writer, which would only pay to read its own echo.
    local listeners = call('PUBSUB', 'SHARDNUMSUB', log .. ':players', log .. ':spectators')
    if listeners[2] + listeners[4] > listening then
      call('SPUBLISH', listeners[1], node)
      call('SPUBLISH', listeners[3], node)
    end
  end
  return true
end

function operations.append_ending(keys, queueing, ...)
  local reply = operations.append(keys, ...)
  if reply == true then
    call(unpack(queueing))
    call('PERSIST', keys[1])
  end
  return reply
end

function operations.drop_archived_log(keys, game, length)
  local log, endings, archivings = unpack(keys)
  local needed = call('ZSCORE', endings, game)
    or call('ZSCORE', endings, '!' .. game)
    or call('ZSCORE', archivings, game)
  if needed or call('LLEN', log) > length then
    return false
  end
  even_when_full()
  call('DEL', log)
  return true
end

function operations.listeners(keys)
  return call('PUBSUB', 'SHARDNUMSUB', keys[1])[2]
end

function operations.tally(keys, node, count, now, fresh)
  call('HSET', keys[1], node, count .. ' ' .. now)
  call('PEXPIRE', keys[1], fresh)
  local total, reports = 0, call('HGETALL', keys[1])
  for i = 1, #reports, 2 do
    local theirs, at = string.match(reports[i + 1], '(%d+) (%d+)')
    if now - tonumber(at) < fresh then
      total = total + tonumber(theirs)
    else
      call('HDEL', keys[1], reports[i])
    end
  end
  call('SPUBLISH', keys[2], 'spectators ' .. total)
  return total
end
