
function operations.time(keys)
  local now = call('TIME')
  return {now[1], now[2], call('GET', keys[1]) or '0'}
end

function operations.add_clock_step(keys, seen, sum)
  even_when_full()
  if (call('GET', keys[1]) or '0') == seen then
    call('SET', keys[1], sum)
  end
  return call('GET', keys[1]) or seen
end

function operations.writable()
  return may_write or error(FULL, 0)
end

local function can_grow(commands)
  for _, command in ipairs(commands) do
    if has_flag(command[1], 'denyoom') then
      return true
    end
  end
  return false
end

function operations.commands(_, commands, needed)
  if is_full and (needed or not can_grow(commands)) then
    even_when_full()
  end
  local replies = {}
  for i, command in ipairs(commands) do
    replies[i] = call(unpack(command))
  end
  return replies
end

function operations.commands_if_exists(keys, commands, needed)
  return call('EXISTS', keys[1]) == 1 and operations.commands(keys, commands, needed) or {}
end

function operations.commands_if(keys, checks, commands, needed)
  for _, check in ipairs(checks) do
    if call(unpack(check[1])) ~= check[2] then
      return false
    end
  end
  operations.commands(keys, commands, needed)
  return true
end

-- Those of the names whose channel, which is the key, ":" and the name, has a listener.
function operations.listened(keys, names)
  local channels, found = {}, {}
  for i, name in ipairs(names) do
    channels[i] = keys[1] .. ':' .. name
  end
  local listeners = call('PUBSUB', 'SHARDNUMSUB', unpack(channels))
  for i, name in ipairs(names) do
    if listeners[2 * i] > 0 then
      found[#found + 1] = name
    end
  end
  return found
end
