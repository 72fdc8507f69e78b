"""How long a large map takes to import, and the editor to answer a tap on it.

python -m benchmarks.boards_import [FILE.map]

With no file it makes a Conquest map of 255 territories. The baseline only splits the file into fields.
"""

import csv
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

from referee.boards.editor import Editor, Touch
from referee.boards.read import read_board
from referee.club import boards
from referee.table.table import Table

TARGET = 0.2


def honeycomb(columns: int, rows: int) -> bytes:
    lines = ["[Continents]", *(f"Land {row}=5" for row in range(rows)), "[Territories]"]
    for row in range(rows):
        for column in range(columns):
            lean = 1 if row % 2 else -1
            steps = [(-1, 0), (1, 0), (0, -1), (0, 1), (lean, -1), (lean, 1)]
            near = [(column + across, row + down) for across, down in steps]
            links = [f"Shire {c}-{r}" for c, r in near if 0 <= c < columns and 0 <= r < rows]
            x, y = 50 + column * 70 + row % 2 * 35, 50 + row * 60
            lines.append(",".join([f"Shire {column}-{row}", str(x), str(y), f"Land {row}", *links]))
    return "\r\n".join(lines).encode()


def seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(9):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return median(times)


def measure(data: bytes) -> float:
    board = read_board(data, "large.map").board
    print(f"{len(board.territories)} territories, {len(board.borders)} borders, {len(data):,} bytes")
    with tempfile.TemporaryDirectory() as folder:
        table = Table(Path(folder))
        club = table.club
        key = boards.save_board(club, board)

        def link(editor: Editor) -> None:
            editor.take("link")
            editor.tap(Touch(0, 0, line=board.borders[0]))

        figures = {
            "baseline: split into fields": seconds(
                lambda: list(csv.reader(data.decode("latin-1").splitlines()))
            ),
            "read and check": seconds(lambda: read_board(data, "large.map")),
            "a tap in the editor, saved": seconds(lambda: boards.edit_board(club, key, link)),
            "suggest links": seconds(Editor(board=board).suggestions),
            "import: read, check and store": seconds(lambda: boards.import_board(club, "large.map", data)),
        }
        table.close()
    for name, figure in figures.items():
        print(f"  {name:32}{figure * 1000:8.1f} ms")
    return figures["import: read, check and store"]


def main() -> None:
    took = measure(Path(sys.argv[1]).read_bytes() if sys.argv[1:] else honeycomb(17, 15))
    print(f"  target: import in under {TARGET * 1000:.0f} ms: {'met' if took < TARGET else 'MISSED'}")
    measure(honeycomb(40, 25))


if __name__ == "__main__":
    main()
