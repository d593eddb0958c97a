
-- Those of the players whose channel has a listener.
function operations.connected_racers(keys, players)
  local channels, connected = {}, {}
  for i, player in ipairs(players) do
    channels[i] = keys[1] .. ':' .. player
  end
  local listeners = call('PUBSUB', 'SHARDNUMSUB', unpack(channels))
  for i, player in ipairs(players) do
    if listeners[2 * i] > 0 then
      connected[#connected + 1] = player
    end
  end
  return connected
end
