#!/bin/bash
# Moves each map on one server to the server that the proxy now sends its name to.
# It needs curl and jq, and sends the token in TILEPATH_TOKEN_FILE if that is set.
set -euo pipefail

if [ $# -ne 3 ]; then
    echo "Usage: $0 PROXY_URL SHARD_NAME SHARD_URL" >&2
    echo "   as: $0 http://localhost:8080 shard1 http://localhost:8081" >&2
    exit 2
fi
proxy=${1%/}/v1/maps
shard=$2
source=${3%/}/v1/maps

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
touch "$work/headers"
if [ -n "${TILEPATH_TOKEN_FILE:-}" ]; then
    # A token is printable ASCII, so this drops only a BOM and line ends.
    token=$(LC_ALL=C tr -cd '!-~' <"$TILEPATH_TOKEN_FILE")
    echo "Authorization: Bearer $token" >"$work/headers"
fi

# Sets `status` and `owner`, and leaves the body in $work/reply.
ask() {
    local seen
    seen=$(curl -sS -H "@$work/headers" -o "$work/reply" \
        -w '%{http_code} %header{tilepath-shard}' "$@")
    read -r status owner <<<"$seen"
}

expect() {
    [ "$status" = "$1" ] && return
    echo "$2: got $status $(cat "$work/reply")" >&2
    exit 1
}

# The old copy goes only once another server has made a new one with the same hash.
move() {
    local name=$1 hash expiry
    ask "$source/$name"
    [ "$status" != 404 ] || return 0 # it has expired since the list was made
    expect 200 "cannot read $name"
    expiry=$(jq -c '{idle_seconds}' "$work/reply")
    ask "$source/$name/tiles"
    expect 200 "cannot export $name"
    jq -c --argjson expiry "$expiry" '. + $expiry' "$work/reply" >"$work/map"
    ask -H 'If-None-Match: *' -T "$work/map" "$proxy/$name"
    expect 201 "cannot make $name"
    hash=$(jq -r .hash "$work/reply")
    ask "$source/$name/tile?at=0,0&if_hash=$hash"
    expect 200 "$name changed while it was being moved, and is now on both servers"
    ask -X DELETE "$source/$name"
    expect 204 "cannot delete the old $name"
    echo "moved $name to $home"
}

outcome=0
page="$source?limit=1000"
while [ -n "$page" ]; do
    ask "$page"
    expect 200 "cannot list the maps of $shard"
    names=$(jq -r '.maps[].name' "$work/reply")
    page=$(jq -r --arg url "$source?limit=1000&after=" '$url + (.next // empty)' "$work/reply")
    for name in $names; do
        ask "$proxy/$name"
        home=$owner
        if [ "$home" = "$shard" ]; then
            continue
        elif [ "$status" = 404 ]; then
            move "$name"
        else
            expect 200 "cannot look for $name"
            echo "left $name on $shard, as $home has a map of that name" >&2
            outcome=1
        fi
    done
done
exit $outcome
