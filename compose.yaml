# Postgres, one server and two workers. Put your metamend.yaml in ./project. docs/deployment.md has the steps.
name: metamend

x-metamend: &metamend
  build: .
  init: true
  restart: unless-stopped
  # Longer than limits.shutdownSeconds.
  stop_grace_period: 30s
  depends_on:
    postgres: { condition: service_healthy }
  # For a model's key, and whatever metamend.yaml takes from the environment.
  env_file: [{ path: .env, required: false }]
  environment:
    METAMEND_DATABASE_URL: postgresql://metamend:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}@postgres/metamend
    METAMEND_SECRET_KEY: ${METAMEND_SECRET_KEY:?Set METAMEND_SECRET_KEY}
    METAMEND_USER: operator
  volumes:
    - ./project/metamend.yaml:/project/metamend.yaml:ro

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: metamend
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD}
    volumes:
      - state:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, metamend]
      interval: 2s
      retries: 30

  server:
    <<: *metamend
    command: [serve, --host, 0.0.0.0, --port, "4280", --no-worker, --no-link]
    # Put a proxy with HTTPS in front of this, and set server.url.
    ports: ["127.0.0.1:4280:4280"]
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:4280/healthz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
      interval: 10s

  worker:
    <<: *metamend
    command: [worker]
    deploy: { replicas: 2 }

volumes:
  state:
