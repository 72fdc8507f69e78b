"""One page to put on the table: the goal, a turn, the counters and the summary, with this game's numbers."""

from functools import partial

from referee.drawing import palette
from referee.drawing.primers import draw_point
from referee.history.printing import printed
from referee.kit.primer import Primer
from referee.sitting.position import Position


def play_sheet(position: Position, primer: Primer) -> str:
    game = position.game
    return printed(
        "play_sheet.html",
        f"{game.title}: how to play",
        game=game,
        primer=primer,
        house_rules=position.world.house_rules,
        picture=partial(draw_point, reader=None, ink=palette.LIGHT.brass),
    )
