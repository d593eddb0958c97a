# `docker compose up` serves the game at http://localhost:8000. See docs/compose.md.
name: livemines

services:
  redis:
    image: redis:8-alpine
    entrypoint: [sh, /mend-redis.sh, docker-entrypoint.sh]
    command: >
      redis-server --appendonly yes --appendfsync ${LIVEMINES_APPENDFSYNC:-always}
      --aof-use-rdb-preamble no --save "" --maxmemory-policy noeviction
    volumes:
      - redis:/data
      - ./deploy/mend-redis.sh:/mend-redis.sh:ro
    networks: [store]
    healthcheck:
      # Redis answers while it is still loading, but not with PONG.
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      start_period: 5m
    restart: unless-stopped

  postgres:
    image: postgres:18-alpine
    environment:
      POSTGRES_USER: livemines
      # No secret: only the nodes share its network, as with Redis.
      POSTGRES_PASSWORD: livemines
    volumes:
      - postgres:/var/lib/postgresql
    networks: [store]
    healthcheck:
      # By TCP, since the server that sets up a new volume answers on the unix socket too early.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, livemines]
      interval: 2s
      start_period: 5m
    restart: unless-stopped

  server:
    build: .
    env_file:
      - path: .env
        required: false
    environment:
      LIVEMINES_REDIS_URL: ${LIVEMINES_REDIS_URL:-redis://redis:6379}
      LIVEMINES_DATABASE_URL: ${LIVEMINES_DATABASE_URL:-postgresql://livemines:livemines@postgres:5432/livemines}
      # Only Caddy can reach a server, from whichever private network Docker chooses.
      # The operator's own proxies stand before Caddy.
      LIVEMINES_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7${LIVEMINES_TRUSTED_PROXIES:+,}${LIVEMINES_TRUSTED_PROXIES:-}
      # For a Prometheus that joins the stack's network. Caddy passes no request for them on.
      LIVEMINES_METRICS_NETWORKS: ${LIVEMINES_METRICS_NETWORKS:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7}
      LIVEMINES_BACKUP_DIR: /backups
    volumes:
      - backups:/backups
    networks: [store, front]
    deploy:
      replicas: 2
    depends_on:
      redis:
        condition: service_healthy
      postgres:
        condition: service_healthy
    init: true
    cap_drop: [ALL]
    restart: unless-stopped

  caddy:
    image: caddy:2-alpine
    extends:
      file: deploy/ports.yml
      service: http${LIVEMINES_DOMAIN:+s}
    # Our lists have commas, and Caddy's have spaces.
    command:
      - sh
      - -c
      - PROXIES=$$(echo "$$PROXIES" | tr , ' ') exec caddy run --config /etc/caddy/Caddyfile
    environment:
      SITE: ${LIVEMINES_DOMAIN:-:80}
      PROXIES: ${LIVEMINES_TRUSTED_PROXIES:-}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]
    depends_on:
      server:
        condition: service_healthy
    restart: unless-stopped

networks:
  store:
    internal: true
  front:
    # Without it, Docker relays IPv6 visitors over IPv4, all from its own address.
    enable_ipv6: ${LIVEMINES_IPV6:-true}

volumes:
  redis:
  postgres:
  certificates:
  backups:
