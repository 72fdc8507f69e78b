"""The regions of the room's screen: the game as it stands, or the shot that is being played back."""

import json
import logging
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from referee.boards.model import Board
from referee.drawing.dice import draw_die
from referee.drawing.direction import markup_in_order
from referee.drawing.qr import qr_code
from referee.engine import blocks, events
from referee.engine.dice import Die, Throw
from referee.engine.scene import Arrow, Scene
from referee.phones.canvas import Canvas, Drawn
from referee.phones.pages import inline, templates
from referee.phones.television.overlay import Overlay
from referee.phones.television.staging import banner, outcome, stage
from referee.phones.visitors import Visitor
from referee.playback.player import Showing
from referee.playback.summary import standings
from referee.playback.televisions import Televisions
from referee.screens.map_layers import marks_layer, position_layer
from referee.screens.screen import Screen
from referee.table.seats import out_of_play
from referee.table.table import Table

_log = logging.getLogger(__name__)

_BLANK = dict.fromkeys(("bar", "seats", "side", "chores", "act", "picture", "overlay", "lobby"), "")


class RoomCanvas(Canvas):
    """Besides its regions it gives each layer of the map under a name of its own, and a `cue` as JSON."""

    def __init__(self, table: Table, who: Visitor, televisions: Televisions, address: Callable[[], str]):
        super().__init__(table, who, televisions)
        self._address = address
        self._shot: tuple[int, dict[str, str], dict[str, Any]] | None = None
        self._still: tuple[object, dict[str, str], dict[str, Any]] | None = None

    def streaming(self) -> AbstractContextManager[None]:
        return self._televisions.playback(self.who.game).watched()

    def draw(self) -> Drawn:
        with self._lock:
            self.who.check(self.table)
            # In this order, no result can reach the screen ahead of its playback.
            screen = self.table.screen(self.who.game, None)
            playback = self._televisions.playback(self.who.game)
            if showing := playback.now():
                try:
                    lasts = None if showing.paused else showing.seconds - showing.elapsed
                    return Drawn(self._playing(screen, showing), lasts)
                except Exception:
                    _log.exception("A shot could not be drawn")
                    playback.skip_all()
            return Drawn(self._standing(screen))

    def _standing(self, screen: Screen) -> dict[str, str]:
        source = screen, self._join_link(screen)
        if self._still is None or self._still[0] != source:
            self._still = source, *_at_rest(*source)
        _, drawn, cue = self._still
        return drawn | {"cue": json.dumps(cue)}

    def _playing(self, screen: Screen, showing: Showing) -> dict[str, str]:
        if self._shot is None or self._shot[0] != showing.serial:
            self._shot = showing.serial, *_in_play(screen, showing)
        _, drawn, cue = self._shot
        shot = showing.shot
        # The scores wait for a shot to end, unless it only announces them.
        view = (
            shot.end if shot.beat.kind in ("moment", "turn", "win") and not shot.to_come else shot.start
        ).view
        seats = [replace(seat, note=view.notes.get(seat.seat, ""), state="") for seat in screen.seats]
        flag = "Paused" if showing.paused else "Replay" if showing.replay else ""
        around = {
            "bar": _macro("bar", screen.title, shot.start.view.headline, flag, None),
            "seats": _macro("seats", seats, shot.beat.seats),
        }
        return drawn | around | {"cue": json.dumps(cue | {"elapsed": round(showing.elapsed, 2)})}

    def _join_link(self, screen: Screen) -> str:
        """Empty once there is no seat for a phone to take."""
        row = self.table.row(screen.game)
        free = {seat.seat for seat in screen.seats if seat.mode == "phone" and not seat.claimed}
        if not (row.joining and free) or screen.verdict or free <= set(out_of_play(self.table, screen.game)):
            return ""
        address = self._address()
        return address and f"{address}/join/{row.join_code}"


def _macro(name: str, *values: Any, file: str = "room") -> str:
    return markup_in_order(str(getattr(templates.get_template(f"tv/{file}.html").module, name)(*values)))


def _layer(board: Board, scene: Scene) -> tuple[str, str]:
    svg = position_layer(board, scene)
    return f"layer-{zlib.crc32(svg.encode(errors='replace')):x}", svg


def _at_rest(screen: Screen, join: str) -> tuple[dict[str, str], dict[str, Any]]:
    told = [*screen.stage, *screen.shows]
    # Beside a map, only a picture that the whole game waits on takes the map's place.
    pictures = [
        block for block in (screen.shows[:1] if screen.board else told) if isinstance(block, blocks.Picture)
    ]
    centre = pictures[0] if pictures else None
    code = inline(qr_code(join), "qr") if join else None
    drawn = _BLANK | {
        "bar": _macro("bar", screen.title, screen.headline, "", screen.deadline),
        "seats": _macro("seats", screen.seats, []),
        "side": _macro(
            "side",
            screen,
            list(_readable([block for block in told if block is not centre])),
            list(_readable(screen.panels)),
            code if screen.begun else None,
        ),
        "chores": _macro("chores", screen.todo),
        "picture": _macro("centrepiece", centre) if centre else "",
        "lobby": _macro("lobby", screen, code, join) if code and not screen.begun else "",
    }
    cue: dict[str, Any] = {"serial": None, "layout": "", "layers": []}
    if screen.board and screen.scene:
        name, position = _layer(screen.board, screen.scene)
        drawn[name], cue["layers"] = position, [name]
        drawn["overlay"] = marks_layer(screen, screen.board, screen.scene)
    return drawn, cue


def _readable(some: Sequence[blocks.Block]) -> Iterator[blocks.Block]:
    """Nobody can tap a television, so groups lie open or are left out, and so are buttons and fields."""
    for block in some:
        if isinstance(block, blocks.Group):
            if inside := [] if block.folded else list(_readable(block.blocks)):
                yield from [blocks.Text(block.title, "heading")] if block.title else []
                yield from inside
        elif isinstance(block, blocks.Row):
            yield replace(block, buttons=[], rule="", why="")
        elif not isinstance(block, blocks.Choices | blocks.Field):
            yield block


def _in_play(screen: Screen, showing: Showing) -> tuple[dict[str, str], dict[str, Any]]:
    shot, staging = showing.shot, stage(showing.shot, showing.seconds)
    beat, board = shot.beat, screen.board
    drawn = dict(_BLANK)
    cue: dict[str, Any] = {
        "serial": showing.serial,
        "kind": beat.kind,
        "layout": staging.layout,
        "seconds": staging.seconds,
        "result": staging.result,
        "sounds": staging.sounds,
        "layers": [],
        "cards": [card for turned in beat.facts(events.Turned) for card in turned.cards],
    }
    marches: list[tuple[str, Arrow, str]] = []
    if board and shot.before and shot.after:
        layers = dict([_layer(board, shot.before), _layer(board, shot.after)])
        overlay = Overlay(board, shot.before, shot.after, shot, staging)
        drawn |= layers | {"overlay": overlay.svg()}
        cue |= {"layers": list(layers), "camera": overlay.camera()}
        marches = [(board.called(one.origin), one, board.called(one.target)) for one in overlay.marches()]
    if beat.kind == "cards" or not board:
        later = shot.end.picture if beat.kind == "cards" or shot.done else None
        first = shot.start.picture if beat.kind == "cards" or not later else None
        drawn["picture"] = "".join(_macro("centrepiece", one) for one in (first, later) if one)
    faces = _Faces()
    facts = {
        "place": board.called(beat.site) if board and beat.kind == "battle" else "",
        "marches": marches,
        "outcome": outcome(shot),
        "moment": banner(shot),
        "mapped": bool(board),
        "standings": standings(shot.tally, shot.end) if shot.tally else None,
        "turn_word": shot.end.turn_word,
        "winners": [seat for won in beat.facts(events.Won) for seat in won.winners],
    }
    drawn["act"] = _macro("act", shot, staging, facts, faces, file="shots") + faces.definitions()
    return drawn, cue


class _Faces:
    """A shot may throw a hundred dice, so each face is drawn once and then used."""

    def __init__(self) -> None:
        self._ids: dict[tuple[Die, int, str, bool | None], str] = {}

    def use(self, throw: Throw, face: int, *, settled: bool = False) -> Markup:
        lit = face <= throw.scores if settled and throw.scores is not None else None
        name = self._ids.setdefault((throw.die, face, throw.owner, lit), f"face-{len(self._ids)}")
        return Markup(f'<use href="#{name}"/>')

    def definitions(self) -> str:
        faces = "".join(
            f'<g id="{name}">{draw_die(die, face, owner, lit=lit).body}</g>'
            for (die, face, owner, lit), name in self._ids.items()
        )
        return f'<svg class="faces" aria-hidden="true"><defs>{faces}</defs></svg>' if faces else ""
