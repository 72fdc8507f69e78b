#!/bin/sh
# Double-click this to start Referee on Linux, or choose "Run as a Program" from its menu.
cd "$(dirname "$0")" || exit
advice="Install it with your system's software manager. On Debian and Ubuntu, the package is python3-venv."

# A file manager gives no terminal, and the first run has things to say.
if [ $# -eq 0 ] && [ ! -t 0 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
    for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" "xfce4-terminal -x" "xterm -e"; do
        if command -v "${terminal% *}" >/dev/null; then
            exec $terminal /bin/sh "$PWD/scripts/launch.sh" "$advice"
        fi
    done
fi
exec /bin/sh scripts/launch.sh "$advice" "$@"
