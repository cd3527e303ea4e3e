# PostgreSQL, one server and two workers. docs/guides/install.md says how to start them.
name: switchboard

x-switchboard: &switchboard
  build: .
  init: true
  restart: unless-stopped
  # Any other variable, such as OPENAI_API_KEY, goes in .env too.
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgresql://switchboard:${POSTGRES_PASSWORD:?Set it in .env. Make one with openssl rand -hex 32}@postgres:5432/switchboard
    SWITCHBOARD_SECRET: ${SWITCHBOARD_SECRET:?Set it in .env. Make one with openssl rand -hex 32}
    SWITCHBOARD_URL: ${SWITCHBOARD_URL:-http://localhost:3000}
    SWITCHBOARD_HOST: 0.0.0.0
    PORT: "3000"
    SWITCHBOARD_DRAIN_SECONDS: "30"
  # The drain, and up to 30 s to close after it.
  stop_grace_period: 60s
  depends_on:
    postgres:
      condition: service_healthy

services:
  postgres:
    image: postgres:17-bookworm
    # Each Switchboard process may hold about 30 connections.
    command: [postgres, -c, max_connections=200, -c, jit=off]
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: switchboard
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env. Make one with openssl rand -hex 32}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new database listens only on a socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=switchboard]
      interval: 5s
      retries: 12

  server:
    <<: *switchboard
    ports:
      - 127.0.0.1:3000:3000

  worker:
    <<: *switchboard
    # The port is for the image's health check.
    command: [worker, --port, "3000"]
    deploy:
      replicas: 2

volumes:
  database:
