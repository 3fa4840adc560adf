#!/bin/sh
# Make sure that the tests of deploy/ have Caddy and systemd-analyze, where apt has them. The argument is a bin folder.
set -eu

command -v apt-get >/dev/null || exit 0

if ! command -v caddy >/dev/null && [ ! -x "$1/caddy" ]; then
  [ "$(id -u)" != 0 ] || apt-get update -qq
  # Unpacked, and not installed: the package would start a web server on port 80.
  scratch=$(mktemp -d)
  (cd "$scratch" && apt-get download -qq caddy 2>/dev/null && dpkg-deb -x caddy_*.deb .) || true
  [ ! -x "$scratch/usr/bin/caddy" ] || cp "$scratch/usr/bin/caddy" "$1/caddy"
  rm -r "$scratch"
fi

if ! command -v systemd-analyze >/dev/null && [ "$(id -u)" = 0 ]; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends systemd >/dev/null
fi
