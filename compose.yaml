# Put TURNHALL_URL and POSTGRES_PASSWORD in a file called .env, then: docker compose up -d

x-turnhall: &turnhall
  build: .
  restart: unless-stopped
  init: true
  stop_grace_period: 30s
  volumes: ["data:/data"] # the secret key, which every part shares
  environment:
    TURNHALL_URL: ${TURNHALL_URL:?Set it to the public address, such as https://games.example.org}
    TURNHALL_PROXIES: ${TURNHALL_PROXIES:-}
    TURNHALL_MAIL_FROM: ${TURNHALL_MAIL_FROM:-}
    TURNHALL_RULESETS: ${TURNHALL_RULESETS:-}
    TURNHALL_DISCORD_CLIENT_ID: ${TURNHALL_DISCORD_CLIENT_ID:-}
    TURNHALL_DISCORD_CLIENT_SECRET: ${TURNHALL_DISCORD_CLIENT_SECRET:-}
    EMAIL_URL: ${EMAIL_URL:-}
    DATABASE_URL: postgres://turnhall@postgres/turnhall
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it to a long random password}
    REDIS_URL: redis://redis:6379/0

x-after-web: &after-web
  <<: *turnhall
  depends_on:
    web: { condition: service_healthy }
  healthcheck: { disable: true } # /healthz on the web part fails if their sweeps stop

services:
  web:
    <<: *turnhall
    command: turnhall serve --only web --port 8000
    ports: ["127.0.0.1:8000:8000"] # for a proxy on this host that ends TLS
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }
    # The others wait for this, so it cannot ask for the sweeps that /healthz does.
    healthcheck:
      test: ["CMD", "python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/rules/')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *after-web
    command: turnhall serve --only worker

  beat:
    <<: *after-web
    command: turnhall serve --only beat

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: turnhall
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it to a long random password}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "turnhall"]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

volumes:
  data:
  postgres:
