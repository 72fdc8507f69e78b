"""`referee serve`"""

import gc
import sys
from pathlib import Path
from typing import Annotated

from typer import Option, confirm

from referee.games.registry import GAMES


def serve(
    host: Annotated[str | None, Option(help="The address to listen on. By default, all of them.")] = None,
    port: Annotated[int | None, Option(help="8550 by default; 0 takes any free port.")] = None,
    data: Annotated[Path | None, Option(help="The folder in which games are kept.")] = None,
    advertise: Annotated[str | None, Option(help="The address to put in QR codes and links.")] = None,
    proxy: Annotated[str | None, Option(help="The IP address of a reverse proxy to trust.")] = None,
    demo: Annotated[
        str | None, Option(help=f"Start a ready-made game: {', '.join(GAMES)}, or one installed.")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Don't open the console here.")] = False,
    recover: Annotated[bool, Option("--recover", help="If the database is damaged, use its backup.")] = False,
) -> None:
    """Host the console, the players' phones and the room's screen."""
    # Starting makes little garbage, so none is looked for until `load_games` has finished.
    gc.set_threshold(1_000_000)
    # Imported here, so that listing the commands doesn't load Flet.
    from referee.host import serving
    from referee.host.settings import host_settings

    def agree(question: str) -> bool:
        return recover or (sys.stdin is not None and sys.stdin.isatty() and confirm(question))

    settings = host_settings(host=host, port=port, data=data, advertise=advertise, proxy=proxy)
    serving.serve(settings, demo, not no_browser, agree)
