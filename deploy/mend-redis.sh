#!/bin/sh
# Cuts off the damaged tail that a power cut can leave in Redis's append-only file, and then runs
# its arguments. Damage further from the end is left for the operator, and Redis refuses to start.
#
# Redis's own aof-load-corrupt-tail-max-size keeps the start of an unfinished transaction, which
# swallows the writes that follow it at the next restart (seen in 8.8).
longest_tail=4000000
manifest=appendonlydir/appendonly.aof.manifest

if [ -f $manifest ]; then
  file=appendonlydir/$(awk '/ type i/ { name = $2 } END { print name }' $manifest)
  damaged=$(redis-check-aof "$file" | sed -n 's/.*diff=\([0-9]*\).*/\1/p')
  if [ "${damaged:-0}" -gt 0 ] && [ "$damaged" -le $longest_tail ]; then
    echo y | redis-check-aof --fix "$file"
  fi
fi
exec "$@"
