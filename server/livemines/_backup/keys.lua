local READERS = {
  string = {'SET', 'GET'},
  list = {'RPUSH', 'LRANGE', 0, -1},
  set = {'SADD', 'SMEMBERS'},
  hash = {'HSET', 'HGETALL'},
  zset = {'ZADD', 'ZRANGE', 0, -1, 'WITHSCORES'},
}

-- Gives the command that writes the key, what it holds, and when it expires. Unlike DUMP's output,
-- that suits every version of Redis and of Valkey.
function operations.read_key(keys)
  local reader = READERS[call('TYPE', keys[1]).ok]
  if not reader then
    return false
  end
  local values = call(reader[2], keys[1], unpack(reader, 3))
  return {reader[1], type(values) == 'table' and values or {values}, call('PEXPIRETIME', keys[1])}
end
