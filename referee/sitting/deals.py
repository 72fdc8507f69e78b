"""Who may write to whom, which deals and treaties can be made, and what each does to the world."""

from typing import Any

from referee.engine.errors import Refusal, RuleError
from referee.engine.events import Captured, Noted, Paid
from referee.engine.narration import Say
from referee.engine.treaties import in_force
from referee.engine.words import counted, listed, quoted
from referee.engine.world import GM, Treaty, World
from referee.kit.game import BoardWorld, Game
from referee.sitting.mail import Goods, Note, Proposal
from referee.sitting.sitting import Sitting


def readers(sitting: Sitting, writer: str) -> list[str]:
    """Whom a viewer may write to."""
    if writer == GM:
        return people(sitting, writer)
    return [*(people(sitting, writer) if sitting.game.diplomacy.allows_notes(sitting.world) else ()), GM]


def people(sitting: Sitting, but: str) -> list[str]:
    """The computer reads no mail."""
    return [s for s in sitting.world.seats if s != but and sitting.mode(s) not in ("computer", "caretaker")]


def counterparts(sitting: Sitting, viewer: str) -> list[str]:
    """Those with whom a viewer could come to terms."""
    world = sitting.world
    if viewer == GM or world.winners is not None or world.is_out(viewer):
        return []
    return [seat for seat in people(sitting, viewer) if not world.is_out(seat)]


def kinds_allowed(game: Game[Any], world: World) -> list[str]:
    rules = game.diplomacy
    allowed = {"deal": rules.allows_deals(world), "treaty": rules.treaties and rules.allows_notes(world)}
    return [kind for kind in allowed if allowed[kind]]


def called(world: World, place: str) -> str:
    return world.board.called(place) if isinstance(world, BoardWorld) else place


def in_words(world: World, goods: Goods) -> str:
    place = [called(world, goods.place)] if goods.place else []
    return listed([*place, *([f"{goods.gold} gold"] if goods.gold else [])]) if goods else "nothing"


def term(game: Game[Any], turns: int) -> str:
    word = game.turn_word.lower()
    if not turns:
        return "for the rest of the game"
    return f"for this {word} and the next{f' {counted(turns, word)}' if turns > 1 else ''}"


def check(game: Game[Any], world: World, note: Note, proposal: Proposal, viewer: str) -> None:
    """As its sender, `viewer` learns nothing here of what the other side has."""
    rules = game.diplomacy
    if proposal.kind not in kinds_allowed(game, world):
        raise RuleError(rules.rule, f"The house rules allow no {proposal.kind} between players.")
    if not world.turn or (isinstance(world, BoardWorld) and world.being_painted):
        raise RuleError(rules.rule, f"A {proposal.kind} must wait until the set-up is over.")
    if proposal.kind == "treaty":
        return
    if len(note.to) != 1:
        raise Refusal("A deal is with one other player.")
    if not (proposal.gives or proposal.asks):
        raise Refusal("Choose something to give, or to ask for.")
    sides = [(note.sender, proposal.gives), (note.to[0], proposal.asks)]
    for giver, goods in sides[:1] if viewer == note.sender else sides:
        who = "You" if giver == viewer else world.name(giver)
        if goods.gold > (rules.gold(world, giver) or 0):
            raise RuleError(rules.rule, f"{who} can't pay {goods.gold} gold just now.")
        if goods.place and goods.place not in rules.places(world, giver):
            raise RuleError(rules.rule, f"{who} can't give away {called(world, goods.place)} just now.")


def carry_out(game: Game[Any], world: World, note: Note, proposal: Proposal, say: Say) -> None:
    world.agreed.append(proposal.id)
    if proposal.kind == "treaty":
        _sign(game, world, note, proposal.turns, say)
        return
    _hand_over(game, world, note.sender, note.to[0], proposal.gives, say)
    _hand_over(game, world, note.to[0], note.sender, proposal.asks, say)


def _sign(game: Game[Any], world: World, note: Note, turns: int, say: Say) -> None:
    """It takes the place of any other between the same players."""
    parties = [seat for seat in world.seats if seat in (note.sender, *note.to)]
    treaty = Treaty(parties=parties, terms=note.text, until=world.turn + turns if turns else None)
    world.treaties = [*(other for other in in_force(world) if other.parties != parties), treaty]
    terms = f" Its terms: {quoted(note.text)}" if note.text else ""
    text = f"{listed(map(world.name, parties))} sign a treaty of peace, {lasting(game, treaty)}.{terms}"
    say(text, depth="headline", rule=game.diplomacy.rule, event=Noted(kind="treaty"), seats=parties)


def lasting(game: Game[Any], treaty: Treaty) -> str:
    if treaty.until is None:
        return term(game, 0)
    return f"to the end of {game.turn_word.lower()} {treaty.until}"


def _hand_over(game: Game[Any], world: World, giver: str, taker: str, goods: Goods, say: Say) -> None:
    rules, both = game.diplomacy, [giver, taker]

    def tell(text: str, event: Captured | Paid, *, secret: bool, places: list[str]) -> None:
        say(
            f"{world.name(giver)} {text}.",
            depth="headline" if places else "event",
            to=both if secret or game.fog else None,
            until_end=secret or bool(game.fog),
            rule=rules.rule,
            event=event,
            seats=both,
            places=places,
        )

    if place := goods.place:
        ceded = Captured(place=place, winner=taker, loser=giver, ceded=True)
        tell(f"cedes {called(world, place)} to {world.name(taker)}", ceded, secret=False, places=[place])
        rules.cede(world, place, taker, say)
    if goods.gold:
        paid = Paid(payer=giver, payee=taker, amount=goods.gold, purpose="bargain")
        tell(
            f"pays {world.name(taker)} {goods.gold} gold", paid, secret=rules.gold_is_secret(world), places=[]
        )
        rules.pay(world, giver, taker, goods.gold)
