"""Install Referee if need be, and run it: python3 scripts/start.py [ARGS]"""

import sys

from _venv import hand_over, prepare

if __name__ == "__main__":
    prepare()
    hand_over("-m", "referee", *sys.argv[1:])
