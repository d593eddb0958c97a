function operations.raise_epoch(keys, number)
  even_when_full()
  if tonumber(call('GET', keys[1]) or 0) < tonumber(number) then
    call('SET', keys[1], number)
  end
  return true
end
