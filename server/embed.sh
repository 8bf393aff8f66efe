#!/bin/sh
# Prints the files given as rows of the table in server/api/assets.c.
set -eu

for file; do
    case $file in
    */index.html) path=/ type='text/html; charset=utf-8' ;;
    *.json) path=/${file##*/} type='application/json' ;;
    *.js) path=/lab/${file##*/} type='text/javascript; charset=utf-8' ;;
    *.css) path=/lab/${file##*/} type='text/css; charset=utf-8' ;;
    *.svg) path=/lab/${file##*/} type='image/svg+xml' ;;
    *) echo "$0: $file has no known content type" >&2 && exit 1 ;;
    esac
    echo "{\"$path\", \"$type\", $(wc -c <"$file"), (const unsigned char[]){"
    od -A n -v -t u1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo "0}},"
done
