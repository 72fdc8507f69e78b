"""What the host prints in its terminal."""

import io
import sys
from contextlib import suppress

import qrcode
from rich.console import Console

from referee.sitting.log import is_over
from referee.table.table import Table


def announce(table: Table, address: str, path: str) -> None:
    code = qrcode.QRCode(border=2)
    drawn = io.StringIO()
    code.add_data(address + path)
    code.print_ascii(drawn, invert=True)
    # A terminal that can't show block characters goes without the code.
    with suppress(UnicodeEncodeError):
        drawn.getvalue().encode(sys.stdout.encoding or "ascii")
        print("Scan this with the GM's tablet, and keep it from the players.", flush=True)
        # The blocks are the code's light squares, so a light terminal would show a negative.
        Console().out(drawn.getvalue().rstrip("\n"), style="#ffffff on #000000", highlight=False)
    lines = [f"Console: {address}{path}"]
    if game := next((row for row in table.games() if not is_over(row)), None):
        lines += [f"Join: {address}/join/{game.join_code}", f"Screen: {address}/screen/{game.screen_code}"]
    print("\n".join(lines), flush=True)
