# Put POSTGRES_PASSWORD and the variables of docs/configuration.md in .env. See docs/deployment.md.

x-placard: &placard
  build: .
  env_file: .env
  environment:
    DATABASE_URL: postgres://placard:${POSTGRES_PASSWORD:?}@postgres/placard
    REDIS_URL: redis://redis
  volumes: [data:/data]

services:
  migrate:
    <<: *placard
    command: migrate
    depends_on:
      postgres: {condition: service_healthy}

  placard:
    <<: *placard
    ports: ["127.0.0.1:8000:8000"]
    restart: unless-stopped
    stop_grace_period: 40s
    depends_on:
      migrate: {condition: service_completed_successfully}
      redis: {condition: service_started}

  postgres:
    image: postgres:15  # no newer than the image's pg_dump
    environment: {POSTGRES_USER: placard, POSTGRES_PASSWORD: "${POSTGRES_PASSWORD:?}"}
    volumes: [postgres:/var/lib/postgresql/data]
    restart: unless-stopped
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username placard
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    command: [redis-server, --save, ""]
    restart: unless-stopped

volumes:
  data:
  postgres:
