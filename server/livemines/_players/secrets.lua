-- Atomic, so that two keys confirmed at once cannot void each other.
function operations.keep_only_secret(keys, field, kind)
  if call('HGET', keys[1], field) ~= kind then
    return false
  end
  even_when_full()
  local fields = call('HGETALL', keys[1])
  for i = 1, #fields, 2 do
    if fields[i] ~= field and fields[i]:find('^secret:') and fields[i + 1] == kind then
      call('HDEL', keys[1], fields[i])
    end
  end
  return true
end
