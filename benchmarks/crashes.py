"""Kill the host at random moments while phones play every game, and check the database each time.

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
            counts = crash_repeatedly(host, kills)
        finally:
            host.kill()
    print(f"{kills} kills:", ", ".join(f"{count:,} {what}" for what, count in counts.items()))
    print("None was lost or half applied, and the database passed its integrity check after every kill.")


if __name__ == "__main__":
    main()
