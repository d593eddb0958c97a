
function operations.claim_name(keys, player, lifetime)
  for _, key in ipairs(keys) do
    if (call('GET', key) or player) ~= player then
      return false
    end
  end
  for _, key in ipairs(keys) do
    call('SET', key, player)
    if lifetime > 0 then
      call('PEXPIRE', key, lifetime)
    end
  end
  return true
end

function operations.release_name(keys, player)
  for _, key in ipairs(keys) do
    if call('GET', key) == player then
      call('DEL', key)
    end
  end
  return true
end
