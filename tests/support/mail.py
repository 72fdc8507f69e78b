"""Notes, deals and treaties, tap by tap."""

from referee.engine.blocks import Field, Row, Text, walk
from referee.games.registry import game_named
from referee.table.mail import mail, tap_mail
from tests.support.positions import play_until, start


def under_way(table, rules, players=3, until=lambda world: world.turn, **settings):
    """A game in its first turn, with deals allowed."""
    settings = game_named(rules).preset().settings.model_copy(update={"deals": True} | settings)
    game = start(table, rules, players, settings=settings)
    play_until(table, game, lambda sitting: until(sitting.world))
    return game


def keys(table, game, viewer):
    return [button.key for button in mail(table, game, viewer).buttons()]


def words(table, game, viewer):
    blocks = list(walk(mail(table, game, viewer).blocks))
    rows = [f"{block.label} {block.detail}" for block in blocks if isinstance(block, Row)]
    return "\n".join([*rows, *(block.text for block in blocks if isinstance(block, Text))])


def tap(table, game, viewer, *taps, text=None):
    """`text` is typed before the last tap. A key that ends in a slash is the first of its kind."""
    for number, key in enumerate(taps, 1):
        form = mail(table, game, viewer)
        fields = [block.name for block in walk(form.blocks) if isinstance(block, Field)]
        typed = dict.fromkeys(fields, text) if text is not None and number == len(taps) else {}
        found = (button.key for button in form.buttons() if key.endswith("/") and button.key.startswith(key))
        tap_mail(table, game, viewer, next(found, key), typed)


def offer(table, game, giver, taker, *, gold=0, place="", asks=()):
    taps = ["gives/+5"] * (gold // 5) + (["gives/place", f"place/{place}"] if place else [])
    tap(table, game, giver, "Or/Offer a deal", f"to/{taker}", *taps, *asks, "send")


def cede(table, game, giver, taker, place):
    offer(table, game, giver, taker, place=place)
    tap(table, game, taker, "accept/")


def sign(table, game, proposer, *others, terms=""):
    tap(table, game, proposer, "Or/Propose a treaty", *(f"to/{seat}" for seat in others), "send", text=terms)
    for seat in others:
        tap(table, game, seat, "accept/")


def lines(table, game, viewer, kind):
    logged = table.log(game, viewer, 200)
    return [line for entry in logged if not entry.undone for line in entry.lines if line.kind == kind]


def may_give(table, game, seat):
    position = table.position(game)
    return list(position.game.diplomacy.places(position.world, seat))


def answer(table, game, seat, given):
    table.submit(game, seat, table.screen(game, seat).in_hand.id, given)
