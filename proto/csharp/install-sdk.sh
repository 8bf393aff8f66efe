#!/bin/sh
# Installs the .NET 8 SDK in the given folder, unless it is there. Checkouts may share the folder.
set -eu
folder=$1

[ ! -e "$folder/complete" ] || exit 0
if ! command -v micromamba >/dev/null; then
    echo "This needs the .NET 8 SDK. Put its dotnet on PATH, or install micromamba, with which" >&2
    echo "make gets conda-forge's dotnet-sdk by itself." >&2
    exit 1
fi

mkdir -p "$(dirname "$folder")"
exec 9>"$folder.lock"
flock 9
[ ! -e "$folder/complete" ] || exit 0
echo "Installing the .NET 8 SDK in $folder"
micromamba create --quiet --yes --prefix "$folder" --override-channels -c conda-forge dotnet-sdk=8
touch "$folder/complete"
