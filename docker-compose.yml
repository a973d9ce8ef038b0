# Copy .env.example to .env first. docs/hosts/hosting.md is the manual.

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-faceup: &faceup
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Passed whole, so that a misspelt setting is refused and not dropped.
  env_file: [.env]
  environment:
    DATABASE_URL: postgresql://faceup@postgres:5432/faceup
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    REDIS_URL: redis://redis:6379/0
    FACEUP_SECRET_KEY: ${FACEUP_SECRET_KEY:?set it in .env}
    FACEUP_SITE_URL: ${FACEUP_SITE_URL:?set it in .env}
    # Web has no published port, and the proxy discards what callers claim about themselves.
    FACEUP_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-background: &background
  <<: *faceup
  # A worker finishes its task before it stops.
  stop_grace_period: 1m
  # The file is touched for each task sent or begun. Unlike a ping, it answers during a search.
  healthcheck:
    test: [CMD-SHELL, 'find "$$FACEUP_DATA_DIR" -maxdepth 1 -name pulse -mmin -10 | grep -q .']
    interval: 30s
    start_period: 2m

services:
  proxy:
    <<: *service
    image: caddy:2.11-alpine
    ports: ["80:80", "443:443"]
    environment:
      FACEUP_SITE_URL: ${FACEUP_SITE_URL:?set it in .env}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/config/"]
      interval: 30s
    depends_on:
      web: {condition: service_healthy}

  web:
    <<: *faceup
    command: faceup serve --host 0.0.0.0 --port 8000 --web-only --no-migrate
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:8000/healthz")
      interval: 10s
      timeout: 8s
      start_period: 30s

  tally:
    <<: *background
    command: celery --quiet -A config worker -Q tally --pool solo --prefetch-multiplier 1 --without-mingle --without-gossip

  solver:
    <<: *background
    command: celery --quiet -A config worker -Q solver --pool solo --prefetch-multiplier 1 --without-mingle --without-gossip
    volumes: ["compiled-solver:/var/cache/faceup"]

  hints:
    <<: *background
    command: celery --quiet -A config worker -Q hints --pool solo --prefetch-multiplier 1 --without-mingle --without-gossip
    volumes: ["compiled-solver:/var/cache/faceup"]

  beat:
    <<: *background
    command: celery --quiet -A config beat --max-interval 1

  migrate:
    <<: *faceup
    command: faceup manage migrate --no-input
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    <<: *service
    image: postgres:15-bookworm
    # Each web process may take 16 connections.
    command: postgres -c max_connections=200
    shm_size: 256mb
    environment:
      POSTGRES_USER: faceup
      POSTGRES_DB: faceup
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["database:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP, which the image's first-run set-up does not listen on.
      test: [CMD, pg_isready, -h, 127.0.0.1, -p, "5432", -U, faceup]
      interval: 5s
      retries: 12

  redis:
    <<: *service
    image: redis:7-alpine
    # It holds nothing that cannot be rebuilt, so it saves nothing.
    command: [redis-server, --port, "6379", --save, "", --appendonly, "no"]
    healthcheck:
      test: [CMD, redis-cli, -p, "6379", ping]
      interval: 5s

networks:
  default:
    # Without it Docker relays IPv6 visitors itself, and they all share its address's rate limits.
    enable_ipv6: ${ENABLE_IPV6:-true}
    ipam:
      config: [{subnet: "fd5f:ace0:7c1d::/64"}]

volumes:
  certificates:
  compiled-solver:
  database:
