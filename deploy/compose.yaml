# BRIDGE_DOMAIN=bridge.example.org docker compose -f deploy/compose.yaml up -d --build
services:
  bridge:
    build: { context: .., dockerfile: deploy/Dockerfile }
    restart: unless-stopped
    environment:
      SAVAGE_BRIDGE_URL: https://${BRIDGE_DOMAIN:?give a domain name}${BRIDGE_PREFIX:-}
      # SAVAGE_BRIDGE_RULES: /rules/house-rules.toml
    volumes:
      - journal:/data
      # A folder, not the file: an editor's save replaces the file, and a mount would keep the old one.
      # - ./rules:/rules:ro
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      bridge: { condition: service_healthy }
    environment:
      BRIDGE_DOMAIN: ${BRIDGE_DOMAIN}
      BRIDGE_PREFIX: ${BRIDGE_PREFIX:-}
      BRIDGE_UPSTREAM: bridge:8730
    ports: ["80:80", "443:443"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  journal:
  certificates:
