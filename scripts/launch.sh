#!/bin/sh
# What the launchers for macOS and Linux share: find a Python that is new enough, and start Referee.
# The first argument says how to get one.

advice=$1
shift
cd "${0%/*}/.." || exit

fail() {
    # Or the window would close before anybody had read why.
    if [ -t 0 ]; then
        printf 'Press Enter to close this window. '
        read -r _
    fi
    exit "$1"
}

# The oldest is the likeliest to have every package built for it.
# A Mac's own python3 is old, and offers to install Xcode's tools, so it comes last.
for python in python3.11 python3.12 python3.13 python3.14 python3.15 python3; do
    if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        # Ctrl+C and a closed window are for the host, which has a last backup to take.
        trap : INT HUP
        "$python" scripts/start.py "$@" || fail $?
        exit 0
    fi
done
echo "Referee needs Python 3.11 or later, and found none. $advice Then open this file again." >&2
fail 1
