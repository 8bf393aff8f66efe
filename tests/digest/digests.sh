#!/bin/sh
# digests.sh check|record|replace COMMAND...
# Holds the digests that a command prints against digests.txt, or adds the rows that it lacks.
set -eu

table=$(dirname "$0")/digests.txt
verb=$1
shift

fail() {
    printf '%s\n' "$printed" "$*" "See docs/determinism.md." >&2
    exit 1
}

printed=$("$@")
command=$*

# Each workload prints its rules row first, so a fault there stops its engine row being recorded.
while read -r row; do
    name=${row% *}
    [ -n "$name" ] || fail "$command printed no digest."
    recorded=$(grep "^$name " "$table" || true)
    if [ "$row" = "$recorded" ]; then
        continue
    elif [ -n "$recorded" ] && [ "${name##* }" = rules ]; then
        fail "$command: an answer that the rules fix for good has changed, which no new engine" \
            "excuses: the record is $recorded."
    elif [ "$verb" = replace ] || { [ "$verb" = record ] && [ -z "$recorded" ]; }; then
        others=$(grep -v "^$name " "$table")
        printf '%s\n' "$others" "$row" >"$table"
        echo "Recorded $row"
    elif [ -z "$recorded" ]; then
        fail "$command: $name has no digest yet. Run: make record-digest"
    else
        fail "$command: the steps of shortest, or the moves of crowds, are not those of $recorded." \
            "If that is meant, raise TP_ENGINE and run: make record-digest"
    fi
done <<END
$printed
END
