
function operations.claim_name(keys, player, lifetime)
  for _, key in ipairs(keys) do
    local holder = call('GET', key)
    if holder == player then
      even_when_full() -- Every hello renews its player's name.
    elseif holder then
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
  even_when_full()
  for _, key in ipairs(keys) do
    if call('GET', key) == player then
      call('DEL', key)
    end
  end
  return true
end
