# Prometheus alert rules for livemines. List this file under `rule_files`.
# Every node reports the stores that all of them share, so each rule takes a job's worst figure.
groups:
  - name: livemines
    rules:
      - alert: LiveminesDatabaseDown
        expr: min by (job) (livemines_database_up) == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: A node cannot reach the database. Play goes on, and results wait in Redis.

      - alert: LiveminesDatabaseLagging
        expr: max by (job) (livemines_database_lag_seconds) > 300
        labels: { severity: critical }
        annotations:
          summary: Writes have waited over five minutes for the database. They are only in Redis.

      - alert: LiveminesRedisNearlyFull
        expr: >
          max by (job, primary)
          (livemines_redis_memory_bytes / (livemines_redis_memory_limit_bytes > 0)) > 0.8
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Redis at {{ $labels.primary }} is near its maxmemory, at which play stops.

      - alert: LiveminesRedisEvicts
        expr: max by (job, primary) (livemines_redis_evicts) == 1
        labels: { severity: critical }
        annotations:
          summary: Redis at {{ $labels.primary }} may delete games. Set maxmemory-policy noeviction.

      - alert: LiveminesQueueBehind
        expr: max by (job, kind) (livemines_jobs_overdue) > 100
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Over 100 {{ $labels.kind }} jobs have been overdue for ten minutes.

      - alert: LiveminesJobsSetAside
        expr: max by (job) (livemines_jobs_set_aside) > 0
        labels: { severity: warning }
        annotations:
          summary: Jobs kept failing and were set aside. `livemines admin jobs` lists them.

      - alert: LiveminesBackupOld
        expr: time() - max by (job) (livemines_last_backup_timestamp_seconds) > 26 * 3600
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: The last daily backup is over 26 hours old.
