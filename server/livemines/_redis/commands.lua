
function operations.time()
  return call('TIME')
end

function operations.commands(_, commands)
  local replies = {}
  for i, command in ipairs(commands) do
    replies[i] = call(unpack(command))
  end
  return replies
end

function operations.commands_if_exists(keys, commands)
  return call('EXISTS', keys[1]) == 1 and operations.commands(keys, commands) or {}
end

function operations.replace(keys, seen, document, lifetime)
  local stored = call('GET', keys[1]) or ''
  if stored ~= seen then
    return stored
  end
  call('SET', keys[1], document, 'PX', lifetime)
  call('SPUBLISH', keys[1], '')
  return document
end
