#!/bin/sh
# check-dll.sh DLL: what running it under Wine would not show, or only by luck.
set -eu

dll=$1
objdump=x86_64-w64-mingw32-objdump
header=$(dirname "$0")/../../lib/include/tilepath.h

expect() {
    [ "$2" = "$3" ] && return
    printf '%s\n' "$dll: $1 should be:" "$2" "and are:" "$3" >&2
    exit 1
}

facts=$($objdump -p "$dll")
expect "its exports" \
    "$(sed -n 's/^TP_API [^(]*\b\(tp_\w*\)(.*/\1/p' "$header" | sort)" \
    "$(echo "$facts" | sed -n '/^\[Ordinal\/Name Pointer\]/,/^$/s/^\s\+\[.* //p' | sort)"
expect "the DLLs that it needs" "KERNEL32.dll msvcrt.dll" \
    "$(echo "$facts" | sed -n 's/^\s*DLL Name: //p' | xargs)"

# An aligned move crashes on only some stacks: see lib/base/tuned.h.
wide=$($objdump -d "$dll" | grep '%ymm') || expect "its AVX2 instructions" many none
expect "its aligned 32-byte moves" "" "$(echo "$wide" | grep -E 'vmov(dqa|ap|nt).*\(' | head)"
