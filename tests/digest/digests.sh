#!/bin/sh
# digests.sh check|record|replace COMMAND...
# Holds the digests that a command prints against digests.txt, or adds its engine's row there.
set -eu

table=$(dirname "$0")/digests.txt
verb=$1
shift

fail() {
    printf '%s\n' "$printed" "$*" "See docs/determinism.md." >&2
    exit 1
}

printed=$("$@")
rules=$(echo "$printed" | grep '^rules ')
row=$(echo "$printed" | grep '^engine ')
engine=${row% *}
recorded=$(grep "^$engine " "$table" || true)

if [ "$rules" != "$(grep '^rules ' "$table")" ]; then
    fail "$*: an answer that the rules fix for good has changed, which no new engine excuses."
elif [ "$row" = "$recorded" ]; then
    exit 0
elif [ "$verb" = replace ] || { [ "$verb" = record ] && [ -z "$recorded" ]; }; then
    others=$(grep -v "^$engine " "$table")
    printf '%s\n' "$others" "$row" >"$table"
    echo "Recorded $row"
elif [ -z "$recorded" ]; then
    fail "$*: $engine has no digest yet. Run: make record-digest"
else
    fail "$*: the steps of shortest are not those of $recorded." \
        "If that is meant, raise TP_ENGINE and run: make record-digest"
fi
