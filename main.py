"""The entry point that `flet build` packages. To run Referee on a computer, use scripts/start.py."""

from referee.host.packaged import run

run()
