#!/bin/bash
# Succeeds if the server in this container answers. Bash alone does it, so the image needs no curl.
set -eu
exec 3<>"/dev/tcp/127.0.0.1/${TILEPATH_PORT:-8080}"
printf 'GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n' >&3
read -r _ status _ <&3
[ "$status" = 200 ]
