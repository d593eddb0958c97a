
-- The last key is the epoch, and ARGV[2] the least that it may be. See gate.py.
if (tonumber(call('GET', KEYS[#KEYS])) or 0) < tonumber(ARGV[2]) then
  return ''
end

-- ARGV[1] is the calls in a row, each as its name, how many of KEYS are its own, and its arguments.
local replies, used = {}, 0
for i, request in ipairs({cmsgpack.unpack(ARGV[1])}) do
  local keys = {unpack(KEYS, used + 1, used + request[2])}
  used = used + request[2]
  may_write = not is_full
  -- One damaged key must not fail the other games in the batch.
  local ran, reply = pcall(operations[request[1]], keys, unpack(request, 3))
  if not ran and reply == FULL then
    reply = {full = true}
  elseif not ran then
    reply = {name = request[1], failed = type(reply) == 'table' and reply.err or tostring(reply)}
  end
  replies[i] = reply
end
return cmsgpack.pack(replies)
