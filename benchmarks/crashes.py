"""Kill the host at random moments while phones play all five games, and check the database each time.

python -m benchmarks.crashes [KILLS]
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.crashes import crash_repeatedly
from tests.support.hosting import Host


def main() -> None:
    kills = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    with TemporaryDirectory() as folder:
        host = Host(Path(folder))
        try:
            acknowledged, in_play = crash_repeatedly(host, kills)
        finally:
            host.kill()
    print(f"{kills} kills, {in_play} of them with phones in mid-play; {acknowledged:,} actions acknowledged.")
    print("None was lost or half applied, and the database passed its integrity check after every kill.")


if __name__ == "__main__":
    main()
