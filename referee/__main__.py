import sys

if __name__ == "__main__":
    if sys.hexversion < 0x030B0000:
        sys.exit("Referee needs Python 3.11 or later, and this is " + sys.version.split()[0] + ".")

    from referee.cli.main import main

    main()
