"""Install Referee if need be, and run it: python3 scripts/start.py [ARGS]"""

import sys

if __name__ == "__main__":
    # Before any import, and in words that even Python 2 can read.
    if sys.hexversion < 0x030B0000:
        sys.exit("Referee needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

    from _venv import hand_over, prepare

    prepare()
    hand_over("-m", "referee", *sys.argv[1:])
