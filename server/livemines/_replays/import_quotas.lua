
-- An import is listed as "GAME BYTES", by when it expires.
local function import_bytes(entry)
  return tonumber(entry:match(' (%d+)$'))
end

local function unlist_imports(site, site_bytes, entries)
  for _, entry in ipairs(entries) do
    call('DECRBY', site_bytes, call('ZREM', site, entry) * import_bytes(entry))
  end
end

-- Gives whose room has run out, or '' once the import is listed.
function operations.reserve_import(keys, entry, now, expires_at, most, address_lifetime)
  local site, site_bytes, own, address_bytes = unpack(keys)
  unlist_imports(site, site_bytes, call('ZRANGEBYSCORE', site, 0, now, 'LIMIT', 0, 100))
  call('ZREMRANGEBYSCORE', own, 0, now)
  local bytes = import_bytes(entry)
  if not call('ZSCORE', site, entry) then
    local own_bytes = 0
    for _, each in ipairs(call('ZRANGE', own, 0, -1)) do
      own_bytes = own_bytes + import_bytes(each)
    end
    if own_bytes + bytes > most[1] then
      return 'player'
    elseif (call('GET', address_bytes) or 0) + bytes > most[2] then
      return 'address'
    elseif (call('GET', site_bytes) or 0) + bytes > most[3] then
      return 'site'
    end
    call('INCRBY', site_bytes, bytes)
    call('INCRBY', address_bytes, bytes)
    call('PEXPIRE', address_bytes, address_lifetime, 'NX')
  end
  call('ZADD', site, expires_at, entry)
  call('ZADD', own, expires_at, entry)
  call('PEXPIREAT', own, call('ZRANGE', own, -1, -1, 'WITHSCORES')[2])
  return ''
end

-- With no game, all of the player's.
function operations.release_imports(keys, game)
  local site, site_bytes, own = unpack(keys)
  even_when_full()
  for _, entry in ipairs(call('ZRANGE', own, 0, -1)) do
    if game == '' or entry:match('^%S+') == game then
      unlist_imports(site, site_bytes, {entry})
      call('ZREM', own, entry)
    end
  end
  return true
end
