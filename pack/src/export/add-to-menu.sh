#!/bin/sh
# Adds the game to your desktop's menu, with its icon. Run it again after moving this folder.
set -eu
cd "$(dirname "$0")"
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
# A desktop entry doubles each backslash. Its command is quoted as well.
folder=$(pwd | sed 's/\\/\\\\/g')
quoted=$(pwd | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')
{
    grep -v -e '^Exec=' -e '^Icon=' '{{id}}.desktop'
    printf 'Exec="%s/{{program}}"\nIcon=%s/icon.png\n' "$quoted" "$folder"
} >"$menu/{{id}}.desktop"
printf 'Added. To take it out again, delete %s\n' "$menu/{{id}}.desktop"
