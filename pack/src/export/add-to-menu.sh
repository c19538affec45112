#!/bin/sh
# Adds the game to your desktop's menu, with its icon. Run it again after moving this folder.
set -eu
cd "$(dirname "$0")"
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
# A desktop entry doubles each backslash.
folder=$(pwd | sed 's/\\/\\\\/g')
{
    grep -v -e '^Exec=' -e '^Icon=' '{{id}}.desktop'
    # The folder is kept out of the command, where GNOME cannot take a % in it.
    printf 'Path=%s\nExec=env ./{{program}}\nIcon=%s/icon.png\n' "$folder" "$folder"
} >"$menu/{{id}}.desktop"
printf 'Added. To take it out again, delete %s\n' "$menu/{{id}}.desktop"
