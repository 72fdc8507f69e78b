"""A ready-made game, so that a newcomer has something in hand at once."""

from referee.engine.asks import Decision
from referee.engine.world import COLOURS
from referee.games.registry import game_named
from referee.table.opening import Entrant, new_game
from referee.table.table import Table


def start_demo(table: Table, rules: str) -> str:
    """Bots see one of our own campaigns through its set-up, and leave every seat free for a phone."""
    game = game_named(rules.strip().lower().partition("/")[0])
    players = max(game.players[0], min(game.usual_players, 3))
    entrants = [Entrant(colour, colour.title()) for colour in COLOURS[:players]]
    if game.scenarios:
        usual = next(iter(game.scenarios.shipped().values()))
        entrants = [Entrant(seat, name) for seat, name in game.scenarios.sides(usual).items()]
    demo = new_game(table, game.name, entrants, title=f"{game.title} demo", campaign="Demos")
    with table.sitting(demo) as sitting:
        while game.board and not game.package and players > 2 and sitting.world.turn < 1:
            question = next(q for q in sitting.questions() if not q.answered)
            assert isinstance(question.ask, Decision)
            answer = game.bot_answer(sitting.world, question.step, question.key, table.random)
            table.submit(demo, question.ask.seat, sitting.ask_id(question), answer)
    return demo
