#!lua
-- With that first line, Redis refuses the whole script up front when it is full or read-only.
-- The package's Lua files are joined into one script. Each adds operations to this table.
local operations = {}
local call = redis.call
