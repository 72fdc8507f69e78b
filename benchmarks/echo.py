"""The baselines: a bare event-stream echo, a minimal HTML page and an empty Flet page, on the same stack.

python -m benchmarks.echo PORT
"""

import asyncio
import json
import sys
from collections import defaultdict
from collections.abc import AsyncIterator
from tempfile import TemporaryDirectory

import flet as ft
import flet_web.fastapi
from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from sse_starlette import EventSourceResponse

from referee.host.loading import load_games
from referee.host.web_console import CompressedFiles
from referee.host.wiring import listen, server_for

app = flet_web.fastapi.FastAPI(openapi_url=None)
_listeners: dict[str, list[asyncio.Queue[str]]] = defaultdict(list)
_PAGE = '<!doctype html><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'


@app.get("/echo/{room}/events")
async def events(room: str) -> Response:
    async def coming() -> AsyncIterator[dict[str, str]]:
        mine: asyncio.Queue[str] = asyncio.Queue()
        _listeners[room].append(mine)
        said = ""
        while True:
            yield {"data": json.dumps({"regions": {"said": said}})}
            said = await mine.get()

    return EventSourceResponse(coming())


@app.post("/echo/{room}")
async def say(room: str, request: Request) -> Response:
    said = (await request.body()).decode()
    for listener in _listeners[room]:
        listener.put_nowait(said)
    return Response()


@app.get("/minimal")
def minimal() -> Response:
    return HTMLResponse(f'{_PAGE}<form method="post"><button>Anna</button></form>')


@app.post("/minimal")
def sit() -> Response:
    return RedirectResponse("/minimal/seated", 303)


@app.get("/minimal/seated")
def seated() -> Response:
    return HTMLResponse(f'{_PAGE}<h1>Seated</h1><script>document.body.dataset.live = "1"</script>')


def empty(page: ft.Page) -> None:
    page.add(ft.Semantics(content=ft.Text("Empty"), identifier="taps 0", container=True))


if __name__ == "__main__":
    with TemporaryDirectory() as assets:
        app.mount("/flet", CompressedFiles(flet_web.fastapi.app(empty, no_cdn=True, assets_dir=assets)))
        listener = listen("127.0.0.1", int(sys.argv[1]))
        load_games()
        print("Ready", flush=True)
        server_for(app).run([listener])
