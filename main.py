"""The entry point that `flet build` packages. To run Referee on a computer, use scripts/start.py."""

# On a desktop each of the bench's workers imports this file again, and must not start another app.
if __name__ == "__main__":
    from referee.host.packaged import run

    run()
