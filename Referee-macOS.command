#!/bin/sh
# Double-click this to start Referee on a Mac.
cd "$(dirname "$0")" || exit
exec /bin/sh scripts/launch.sh "Install it from https://www.python.org/downloads/macos/ (it is free)." "$@"
