# A public site: Caddy, two servers, PostgreSQL and Valkey. See docs/operations.md.
#
#   cp deploy/example.env .env    and fill it in
#   docker compose up --build --detach
#
# For one server and a volume, use deploy/compose.single.yml instead.
name: samedeal

x-server: &server
  build: .
  init: true
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  networks: [inside]
  env_file: [{ path: .env, required: false }]
  environment:
    SAMEDEAL_DATABASE_URL: postgresql://samedeal@postgres/samedeal
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?choose a password and put it in .env}
    SAMEDEAL_REDIS_URL: redis://valkey
    SAMEDEAL_PUBLIC_URL: ${SITE_ORIGIN:-http://localhost}${SITE_PATH:-}
    # Only the proxy can reach the servers, from whichever private network Docker picks.
    SAMEDEAL_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
  depends_on:
    postgres: { condition: service_healthy }
    valkey: { condition: service_healthy }

services:
  proxy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    networks: [outside, inside]
    environment:
      SITE_ORIGIN: ${SITE_ORIGIN:-http://localhost}
      SITE_PATH: ${SITE_PATH:-}
      SERVERS: server1:8000 server2:8000
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "80"]
      interval: 10s
    depends_on:
      server1: { condition: service_healthy }
      server2: { condition: service_healthy }

  server1: *server
  server2: *server

  postgres:
    image: postgres:17
    restart: unless-stopped
    networks: [inside]
    environment:
      POSTGRES_USER: samedeal
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, which stays shut while the image is still setting the database up.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, samedeal]
      interval: 5s
      start_period: 60s

  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    networks: [inside]
    command: [valkey-server, --save, ""] # it only carries messages, so there is nothing to keep
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 5s

networks:
  outside:
    # Without it Docker relays IPv6 visitors from one IPv4 address of its own, and they all share its limits.
    enable_ipv6: true
  inside:
    internal: true

volumes:
  certificates:
  database:
