
function operations.claim_name(keys, player, lifetime, renewing)
  for _, key in ipairs(keys) do
    local holder = call('GET', key)
    if holder == player then
      even_when_full() -- Every hello renews its player's name.
    elseif holder then
      return false
    end
  end
  for _, key in ipairs(keys) do
    -- A brief claim must not shorten one that the player holds already.
    if renewing or call('EXISTS', key) == 0 then
      call('SET', key, player)
      if lifetime > 0 then
        call('PEXPIRE', key, lifetime)
      end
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

-- Gives false if the name is locked, and the new one is not imposed.
function operations.set_name(keys, name, forms, imposed, queueing)
  if not imposed and call('HEXISTS', keys[1], 'name_locked') == 1 then
    return false
  end
  local former = call('HGET', keys[1], 'forms')
  if former then
    call('SADD', keys[2], former)
    call('HSET', keys[1], 'name', name, 'forms', forms)
    if imposed then
      call('HSET', keys[1], 'name_locked', 1)
    end
    call(unpack(queueing))
  end
  return true
end
