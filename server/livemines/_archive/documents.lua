function operations.replace(keys, seen, document, lifetime, commands)
  local stored = call('GET', keys[1]) or ''
  if stored ~= seen then
    return stored
  end
  call('SET', keys[1], document, 'PX', lifetime)
  call('SPUBLISH', keys[1], '')
  operations.commands(keys, commands)
  return document
end

function operations.expire_if_unchanged(keys, document, lifetime)
  if (call('GET', keys[1]) or document) ~= document then
    return false
  end
  even_when_full()
  call('PEXPIRE', keys[1], lifetime)
  return true
end
