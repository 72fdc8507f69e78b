"""A card in the making, on the console or on a phone. Every stroke is kept, so nothing is lost."""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from math import isfinite
from typing import Literal

from PIL import Image, ImageOps

from referee.boards.geometry import Point
from referee.engine.errors import Refusal, RuleError, StaleError
from referee.engine.scene import Icon
from referee.engine.words import counted, listed, sentence
from referee.engine.world import Model
from referee.games.terrain.club import strokes
from referee.games.terrain.club.pool import SKETCH, CardPool
from referee.games.terrain.rulebook import cite
from referee.games.terrain.rules.balance import is_symmetrical, seems_to_favour
from referee.games.terrain.rules.cards import MOST_PIECES, Card, Look, Piece
from referee.games.terrain.rules.cupboard import Cupboard
from referee.store.club import Club
from referee.store.photos import Photo, clean_photo

MOVE, RUB = "move", "rub"
_UNDOS = 30
_MOST_POINTS = 2_000
_PHOTO_SIDE = 1_200

Leaning = Literal["fair", "north", "south"]
LEANINGS: dict[Leaning, str] = {"fair": "Fair", "north": "Favours north", "south": "Favours south"}


class Sketch(Model):
    card: Card
    leaning: Leaning | None = None
    """None leaves it to be judged from the layout."""
    photos: list[str] = []
    """A photo trimmed to the table's shape, and the whole of it."""
    shows_road: bool = False


class _Kept(Model):
    sketches: list[Sketch] = []
    """The present one last, and what an undo goes back to before it."""
    revision: int = 0
    added: str = ""
    """The card that has just gone to the pool, until the easel is next touched."""


@dataclass(frozen=True, slots=True)
class Tool:
    id: str
    label: str
    hint: str
    look: Look | None = None
    used: int = 0
    """How many of its pieces are on the card."""
    icon: Icon = ""


@dataclass(frozen=True, slots=True)
class OnEasel:
    """Everything that a drawing screen shows."""

    sketch: Sketch
    revision: int
    tools: list[Tool]
    tally: str
    warnings: list[str]
    leaning: Leaning
    can_undo: bool
    counts: list[int]
    to_draw: list[tuple[int, bool]]

    @property
    def counted_tools(self) -> list[Tool]:
        return [tool for tool in self.tools if tool.look not in (None, "road", "bridge")]

    @property
    def progress(self) -> str:
        if not self.to_draw:
            return f"All {2 * len(self.counts)} are drawn"
        return f"{len(self.to_draw)} of {2 * len(self.counts)} still to draw"


class Easel:
    """One author's. A change quotes the revision that it was made on, so that a repeat counts once."""

    def __init__(self, club: Club, author: str) -> None:
        self._club, self._pool, self.author = club, CardPool(club), author

    @property
    def revision(self) -> int:
        return self._load(self._pool.cupboard).revision

    def look(self) -> OnEasel:
        cupboard = self._pool.cupboard
        kept = self._load(cupboard)
        sketch = kept.sketches[-1]
        card, leaning = sketch.card, _leaning(sketch)
        agreed = f"{cupboard.least} to {cupboard.most}"
        warnings = []
        if (card.roads or card.photo) and (lacks := cupboard.lacks(card)):
            warnings.append(f"It won't be dealt until somebody brings {listed(lacks)}.")
        if (
            leaning == "fair"
            and not card.photo
            and len(card.pieces) >= cupboard.least
            and is_symmetrical(card)
        ):
            warnings.append("It is nearly symmetrical. A fair card should be even without being a mirror.")
        road = "" if card.roads or sketch.shows_road else ", and no road yet"
        return OnEasel(
            sketch,
            kept.revision,
            _tools(cupboard, card),
            f"{counted(len(card.pieces), 'piece')} ({agreed} agreed){road}.",
            warnings,
            leaning,
            len(kept.sketches) > 1,
            list(cupboard.counts),
            self._pool.to_draw(self.author),
        )

    def stroke(self, revision: int, tool: str, points: Sequence[Point]) -> None:
        """`points` run from (0, 0) at the card's north-west corner to (1, 1)."""
        if not 0 < len(points) <= _MOST_POINTS or not all(isfinite(x) and isfinite(y) for x, y in points):
            raise Refusal(f"A stroke is 1 to {_MOST_POINTS:,} points on the card.")
        with self._club.lock:
            card = self._present(revision).card
            if card.photo:
                raise Refusal("This card is a photo. Start again to draw one instead.")
            line = [
                card.within((min(max(x, 0), 1) * card.width, min(max(y, 0), 1) * card.depth))
                for x, y in points
            ]
            if tool in (MOVE, RUB):
                card = (strokes.moved if tool == MOVE else strokes.rubbed_out)(card, line)
            else:
                card = strokes.drawn(card, self._pool.cupboard, tool.removeprefix("draw "), line)
            self._change(revision, card=card)

    def lean(self, revision: int, leaning: str) -> None:
        if leaning not in LEANINGS:
            raise RuleError(cite("6"), "A card is fair, or favours the north or the south.")
        self._change(revision, leaning=leaning)

    def photograph(self, data: bytes) -> None:
        """Start a card from a photo of a real one."""
        cupboard = self._pool.cupboard
        photos = _fitted(clean_photo(data), cupboard)
        with self._club.lock:
            for photo in photos:
                self._club.keep_photo(photo.id, photo.jpeg)
            card = Card(width=cupboard.width, depth=cupboard.depth, photo=photos[0].id)
            self._push(Sketch(card=card, photos=[photo.id for photo in photos]))

    def reframe(self, revision: int) -> None:
        """Switch between the trimmed photo and the whole of it."""
        with self._club.lock:
            sketch = self._photo(revision)
            photos = sketch.photos[::-1]
            self._change(revision, photos=photos, card=sketch.card.model_copy(update={"photo": photos[0]}))

    def tick_road(self, revision: int) -> None:
        with self._club.lock:
            self._change(revision, shows_road=not self._photo(revision).shows_road)

    def count(self, revision: int, tool: str, *, more: bool) -> None:
        """Say that a photo shows one piece more of a kind, or one fewer."""
        with self._club.lock:
            card, kind = self._photo(revision).card.model_copy(deep=True), tool.removeprefix("draw ")
            shelves = [shelf for shelf in self._pool.cupboard.shelves if shelf.kind == kind and shelf.counts]
            like = [piece for piece in card.pieces if piece.kind == kind]
            if more and shelves and len(card.pieces) < MOST_PIECES:
                card.pieces.append(Piece(kind=kind, look=shelves[0].look))
            elif not more and like:
                card.pieces.remove(like[0])
            self._change(revision, card=card)

    def undo(self, revision: int) -> None:
        with self._club.lock:
            self._present(revision)
            kept = self._load(self._pool.cupboard)
            if len(kept.sketches) < 2:
                raise Refusal("There is nothing to undo.")
            self._keep(kept.sketches[:-1], kept.revision)

    def start_again(self, revision: int) -> None:
        with self._club.lock:
            if self._present(revision) != (blank := _blank(self._pool.cupboard)):
                self._push(blank)

    def finish(self, revision: int) -> Card:
        """Put the card in the pool, and leave the easel clear. Done again at once, it gives the same card."""
        with self._club.lock:
            just = self._load(self._pool.cupboard).added
            if just and not self._pool.is_torn(just) and (added := self._pool.card(just)):
                return added
            sketch = self._present(revision)
            if sketch.card.photo and not sketch.shows_road:
                raise RuleError(cite("5"), "Every card needs a road. Say so if the photo shows one.")
            leaning = _leaning(sketch)
            signed = {"author": self.author, "favours": None if leaning == "fair" else leaning}
            (card,) = self._pool.add([sketch.card.model_copy(update=signed)])
            self._keep([], revision, card.id)
        return card

    def cards(self) -> list[Card]:
        """The author's own cards in the pool, the newest first."""
        return self._pool.drawn_by(self.author)[::-1]

    def tear_up(self, card_id: str) -> None:
        card = self._pool.card(card_id)
        is_own = card is not None and card.author.casefold() == self.author.casefold()
        if not is_own or not (self._pool.is_torn(card_id) or card in self.cards()):
            raise Refusal("That is not one of your cards in the pool.")
        self._pool.tear_up(card_id)

    def _load(self, cupboard: Cupboard) -> _Kept:
        kept = _Kept.model_validate(self._club.get(SKETCH, self.author.casefold()) or {})
        kept.sketches = kept.sketches or [_blank(cupboard)]
        kept.sketches[-1].card = kept.sketches[-1].card.stretched(cupboard.width, cupboard.depth)
        return kept

    def _present(self, revision: int) -> Sketch:
        kept = self._load(self._pool.cupboard)
        if kept.revision != revision:
            raise StaleError("The card had changed since, so that was left out. It is up to date now.")
        return kept.sketches[-1]

    def _photo(self, revision: int) -> Sketch:
        if not (sketch := self._present(revision)).photos:
            raise Refusal("This card is drawn, not photographed.")
        return sketch

    def _change(self, revision: int, **changes: object) -> None:
        with self._club.lock:
            self._push(self._present(revision).model_copy(update=changes))

    def _push(self, sketch: Sketch) -> None:
        kept = self._load(self._pool.cupboard)
        self._keep([*kept.sketches[-_UNDOS:], sketch], kept.revision)

    def _keep(self, sketches: list[Sketch], revision: int, added: str = "") -> None:
        kept = _Kept(sketches=sketches, revision=revision + 1, added=added)
        self._club.put(SKETCH, {self.author.casefold(): kept.model_dump(mode="json", exclude_defaults=True)})


def _blank(cupboard: Cupboard) -> Sketch:
    return Sketch(card=Card(width=cupboard.width, depth=cupboard.depth))


def _leaning(sketch: Sketch) -> Leaning:
    return sketch.leaning or (None if sketch.card.photo else seems_to_favour(sketch.card)) or "fair"


def _tools(cupboard: Cupboard, card: Card) -> list[Tool]:
    hints = {
        "road": "Drag from edge to edge.",
        "river": "Drag along its course.",
        "bridge": "Tap a crossing: bridge or ford.",
    }
    looks = {shelf.kind: shelf.look for shelf in cupboard.shelves}
    tools = [
        Tool(
            f"draw {kind}",
            sentence(kind),
            hints.get(look, "Tap, or drag to size it."),
            look,
            sum(piece.kind == kind for piece in card.pieces),
        )
        for kind, look in sorted(looks.items(), key=lambda item: item[1] != "road")
    ]
    move = Tool(MOVE, "Move", "Drag to move, tap to turn.", icon="move")
    return [*tools, move, Tool(RUB, "Rub out", "Tap what should go.", icon="cross")]


def _fitted(photo: Photo, cupboard: Cupboard) -> list[Photo]:
    """The photo in the table's shape, trimmed and squeezed, small enough for nine to go to a phone."""
    picture: Image.Image = Image.open(BytesIO(photo.jpeg))
    if (picture.width - picture.height) * (cupboard.width - cupboard.depth) < 0:
        picture = picture.transpose(Image.Transpose.ROTATE_90)
    scale = _PHOTO_SIDE / max(cupboard.width, cupboard.depth)
    size = round(cupboard.width * scale), round(cupboard.depth * scale)
    fitted = []
    for version in (ImageOps.fit(picture, size), picture.resize(size)):
        jpeg = BytesIO()
        version.save(jpeg, "JPEG", quality=72, optimize=True)
        fitted.append(Photo(jpeg.getvalue(), *size))
    return fitted
