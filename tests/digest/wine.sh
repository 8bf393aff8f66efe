#!/bin/sh
# Runs a Windows program in a Wine prefix of its own, and prints its output with Unix line ends.
set -eu

work=$(mktemp -d)
# The overrides keep Wine from offering to fetch .NET and a browser, and from adding desktop menus.
export WINEPREFIX="$work/prefix" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
unset DISPLAY WAYLAND_DISPLAY
trap 'wineserver -k || true; wineserver -w; rm -rf "$work"' EXIT

wine "$@" >"$work/output"
tr -d '\r' <"$work/output"
