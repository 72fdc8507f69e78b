"""Several maps on one page. A board's ground, and its photo, are written once however often it is drawn."""

from dataclasses import replace

from markupsafe import Markup

from referee.boards.model import Board
from referee.drawing.map import map_ground, map_position, map_shapes
from referee.drawing.palette import FONT
from referee.drawing.pictures import photo_href, picture, with_photos
from referee.engine.errors import Refusal
from referee.engine.scene import Scene, places_in
from referee.history.printing import inline_with_photos, photo_uri
from referee.store.club import Club

_CLOSE_UP_TERRITORIES = 7


class Atlas:
    def __init__(self, club: Club, *, linked_photos: bool = False) -> None:
        self._club, self._linked = club, linked_photos
        self._boards: list[Board] = []

    def map(self, board: Board, scene: Scene, label: str) -> Markup:
        return self._drawn(board, scene, label, (0, 0, board.width, board.height))

    def close_up(self, board: Board, scene: Scene, place: str) -> Markup:
        """The country round a battle, or nothing if it was fought nowhere on this board."""
        known = {ocean.id: (ocean.x, ocean.y) for ocean in board.oceans}
        known |= {territory.id: (territory.x, territory.y) for territory in board.territories}
        ends = [known[end] for end in places_in(place) if end in known]
        if not ends:
            return Markup()
        share = min(1.0, _CLOSE_UP_TERRITORIES / len(known))
        width = min(board.width, (board.width * board.height * share * 0.6 * 2) ** 0.5)
        height = min(board.height, width / 2)
        x, y = (sum(along) / len(ends) for along in zip(*ends, strict=True))
        if len(ends) > 1 and abs(ends[0][0] - ends[1][0]) > width:
            x, y = ends[0]
        left = max(0.0, min(x - width / 2, board.width - width))
        top = max(0.0, min(y - height / 2, board.height - height))
        marked = replace(scene, battles=[place], arrows=[])
        return self._drawn(board, marked, f"Round {board.called(place)}", (left, top, width, height))

    def picture(self, subject: object) -> Markup:
        return inline_with_photos(picture(subject), self.jpeg)

    def photo(self, photo_id: str) -> str:
        if self._linked:
            return f"../{photo_href(photo_id)}"
        return photo_uri(jpeg) if (jpeg := self.jpeg(photo_id)) else ""

    def grounds(self) -> Markup:
        """Put this on the page once, after the last map."""
        shared = "".join(
            f'{map_shapes(board)}<defs><g id="ground-{n}">{map_ground(board)}</g></defs>'
            for n, board in enumerate(self._boards)
        )
        hidden = 'aria-hidden="true" width="0" height="0" style="position:absolute"'
        return Markup(f"<svg {hidden}>{with_photos(shared, self.jpeg)}</svg>")

    def _drawn(self, board: Board, scene: Scene, label: str, box: tuple[float, ...]) -> Markup:
        if board not in self._boards:
            self._boards.append(board)
        number = self._boards.index(board)
        body = f'<use href="#ground-{number}"/>{map_position(self._boards[number], scene)}'
        frame = Markup('<svg class="map" role="img" aria-label="{}" viewBox="{}" font-family="{}">{}</svg>')
        return frame.format(label, " ".join(f"{side:.0f}" for side in box), FONT, Markup(body))

    def jpeg(self, photo_id: str) -> bytes:
        try:
            return self._club.photo(photo_id)
        except Refusal:
            return b""
