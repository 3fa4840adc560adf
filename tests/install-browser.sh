#!/bin/sh
# Make sure that the browser tests have a browser. The argument is the playwright command.
set -eu

for name in chromium-headless-shell chromium chromium-browser google-chrome google-chrome-stable chrome; do
  command -v "$name" >/dev/null && exit 0
done

if [ "$(id -u)" = 0 ] && [ -f /etc/debian_version ] && ! grep -qi ubuntu /etc/os-release; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium-headless-shell fonts-dejavu-core >/dev/null
else
  # Ubuntu's package is only a snap, which does not start in containers.
  "$1" install chromium
fi
