
function operations.replace_and_run(keys, seen, document, lifetime, commands)
  local current = (call('GET', keys[1]) or '') == seen
  local stored = operations.replace(keys, seen, document, lifetime)
  if current then
    operations.commands(keys, commands)
  end
  return stored
end

function operations.expire_if_unchanged(keys, document, lifetime)
  if (call('GET', keys[1]) or document) ~= document then
    return false
  end
  even_when_full()
  call('PEXPIRE', keys[1], lifetime)
  return true
end
