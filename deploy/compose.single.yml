# One server, with SQLite in a volume.
#
#   docker compose --file deploy/compose.single.yml up --build --detach
#
# It answers this machine alone. To let in the network, put LISTEN=0.0.0.0 in deploy/.env, beside any settings.
name: samedeal-single

services:
  server:
    build: ..
    init: true
    restart: unless-stopped
    cap_drop: [ALL]
    ports: ["${LISTEN:-127.0.0.1}:8000:8000"]
    env_file: [{ path: .env, required: false }]
    volumes:
      - data:/data

volumes:
  data:
