-- Keys: the cached account, and the mark of a deleted player.
function operations.cache_account(keys, version, name, bot, face, account, lifetime)
  local cached = tonumber(call('HGET', keys[1], 'version'))
  if call('EXISTS', keys[2]) == 1 or (cached or 0) > version then
    return false
  end
  even_when_full()
  call('HSET', keys[1], 'version', version, 'name', name, 'bot', bot, 'face', face, 'account', account)
  if call('PTTL', keys[1]) < lifetime then
    call('PEXPIRE', keys[1], lifetime)
  end
  return true
end
