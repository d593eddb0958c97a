
function operations.scan(_, cursor)
  return call('SCAN', cursor, 'MATCH', 'lm:{*}:*', 'COUNT', 500)
end
