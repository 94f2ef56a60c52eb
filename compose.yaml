# On SQLite:      docker compose up -d
# On PostgreSQL:  docker compose --profile postgres up -d, with these lines in .env:
#   POSTGRES_PASSWORD=choose-one
#   DATABASE_URL=postgresql://parlour:choose-one@postgres/parlour
services:
  parlour:
    build:
      context: .
      args:
        EXTRAS: "" # or "[models]"
    env_file: .env
    environment:
      PARLOUR_HOME: /data
    volumes:
      - home:/data
    init: true
    restart: unless-stopped
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: parlour
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --username=parlour, --host=localhost]
      interval: 5s
    restart: unless-stopped

volumes:
  home:
  postgres:
