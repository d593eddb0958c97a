-- The package's Lua files are joined into one script. Each adds operations to this table.
local operations = {}

-- Operations run every command through this, which is wrapped where Redis needs it.
local call = redis.call

-- Some releases, such as 7.2.4, pass 100000000 on as 1e+8, which no command takes for an integer.
if call('ECHO', 1e8) ~= '100000000' then
  call = function(...)
    local words = {...}
    for i, word in ipairs(words) do
      if type(word) == 'number' then
        words[i] = string.format('%.17g', word)
      end
    end
    return redis.call(unpack(words))
  end
end

-- `is_full` comes from script.py. While it is true, an operation is refused at its first write, so
-- reading works and nothing is left half done. One that frees memory, or that deleting depends on,
-- calls `even_when_full()` before it writes.
local FULL = 'Redis is full'
local may_write = not is_full

local function even_when_full()
  may_write = true
end

local function has_flag(command, wanted)
  for _, flag in ipairs(redis.call('COMMAND', 'INFO', command)[1][3]) do
    if flag.ok == wanted then
      return true
    end
  end
  return false
end

if is_full then
  local unguarded = call
  call = function(command, ...)
    if not may_write and has_flag(command, 'write') then
      error(FULL, 0)
    end
    return unguarded(command, ...)
  end
end
