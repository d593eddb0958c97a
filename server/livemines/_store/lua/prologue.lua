#!lua
-- With that first line, Redis refuses the whole script up front when it is full or read-only.
-- The files of this folder are joined into one script. Each adds operations to this table.
local operations = {}
local call = redis.call
