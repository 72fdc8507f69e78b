"""What is said of a battle. Nothing here changes its course."""

from referee.engine.dice import Rolled
from referee.engine.events import BattleEnded, Exchange
from referee.engine.narration import Luck, Say
from referee.engine.words import counted, listed
from referee.engine.world import NEUTRAL
from referee.games.risk.rules.armies import describe
from referee.games.risk.rules.combat import Fallen, Ranks, best_first
from referee.games.risk.rules.odds import MOST_EXACT_PAIRS, catch_chance, exchange_chances
from referee.games.risk.rules.pieces import Force
from referee.games.risk.rules.territory import lose_reports
from referee.games.risk.world import ATTACKER, DEFENDER, Battle, Post, RiskWorld, Ship


def losses_in_words(world: RiskWorld, battle: Battle, hits: list[int], unit: str = "") -> str:
    sides = zip(battle.posts, hits, strict=True)
    return ", ".join(
        f"{world.name(post.owner)} {'lose' if post.owner == NEUTRAL else 'loses'} {count}{unit}"
        for post, count in sides
        if count
    )


def last_losses(world: RiskWorld, battle: Battle) -> str:
    return losses_in_words(world, battle, battle.hits, " cannon" if battle.kind == "gunnery" else "")


def _called(world: RiskWorld, battle: Battle) -> str:
    if not world.on_a_map:
        return "battle"
    names = {"land": "battle for", "landing": "landing in", "lane": "fight for the lane", "inside": "raid in"}
    return f"{names.get(battle.kind, 'action in the')} {world.called(battle.place)}"


def title(world: RiskWorld, battle: Battle) -> str:
    return f"The {_called(world, battle)}"


def army(battle: Battle, ranks: Ranks) -> str:
    return counted(ranks.infantry, "ship") if battle.kind == "lane" else describe(ranks.as_force())


def tell_exchange(world: RiskWorld, battle: Battle, won: int, rolled: Rolled | None, say: Say) -> None:
    if not say.listening:
        return
    owners, pairs = [post.owner for post in battle.posts], battle.pairs
    attack, defence = map(best_first, battle.faces, battle.bonuses)
    why = ", ".join(f"{attack[n]} v {defence[n]}" for n in range(pairs)) + "; ties go to the defender."
    if any(battle.bonuses):
        why += f" A general has added {max(battle.bonuses)} to his best die."
    chance, luck = None, []
    if rolled and pairs <= MOST_EXACT_PAIRS:
        chances = exchange_chances(len(attack), len(defence), pairs, (battle.bonuses[0], battle.bonuses[1]))
        chance, mean = chances[won], sum(n * each for n, each in enumerate(chances))
        luck = _luck(owners, pairs, mean, won)
    say(
        f"{world.called(battle.place)}: {last_losses(world, battle)}.",
        depth="detail",
        rule="V85" if battle.kind == "gunnery" else "V37",
        why="" if rolled and rolled.source == "result" else why,
        event=Exchange(place=battle.place, losses=dict(zip(owners, battle.hits, strict=True))),
        seats=owners,
        places=[battle.place],
        dice=rolled or (),
        chance=chance,
        luck=luck,
    )


def _luck(owners: list[str], pairs: int, expected: float, won: int) -> list[Luck]:
    """From the pairs that the attacker could expect to win, and those that it won."""
    attacker = Luck(owner=owners[ATTACKER], expected=expected, actual=won)
    return [attacker, Luck(owner=owners[DEFENDER], expected=pairs - expected, actual=pairs - won)]


def tell_chase(world: RiskWorld, battle: Battle, margin: int, rolled: Rolled | None, say: Say) -> None:
    if not margin:
        text = "The ships are neck and neck: roll again."
        say(text, depth="detail", rule="V82", event=Exchange(place=battle.place), dice=rolled or ())
        return
    hunter, quarry = (post.owner for post in battle.posts)
    sunk, caught = catch_chance((battle.bonuses[0], battle.bonuses[1])), margin > 0
    winner, loser = (hunter, quarry) if caught else (quarry, hunter)
    say(
        f"{world.name(quarry)}'s transport {'is caught by' if caught else 'outruns'} "
        f"{world.name(hunter)}'s warship in the {world.called(battle.place)}.",
        rule="90" if caught else "91",
        event=BattleEnded(place=battle.place, winner=winner, losers=[loser], strength=battle.size),
        seats=[winner, loser],
        places=[battle.place],
        dice=rolled or (),
        chance=sunk if caught else 1 - sunk,
        luck=_luck([hunter, quarry], 1, sunk, caught),
        size=battle.size,
    )


def tell_result(
    world: RiskWorld, battle: Battle, beaten: int | None, say: Say, *, drawn: bool = False
) -> None:
    """Once for each battle. With nobody beaten, the defender has held, unless it is drawn."""
    if battle.kind == "chase" or not battle.fallen:
        return
    if say.listening and battle.exchanges:
        lost = [sum(n for what, n in fallen.items() if what != "report") for fallen in battle.fallen]
        unit = " cannon" if battle.kind == "gunnery" else ""
        winner = ATTACKER if beaten == DEFENDER else DEFENDER
        seats = [battle.posts[winner].owner, battle.posts[1 - winner].owner]
        first, second = map(world.name, seats)
        verb = "holds off" if beaten is None else "beats"
        say(
            f"{first} {'draws with' if drawn else verb} {second} in the {_called(world, battle)}, "
            f"losing {lost[winner]}{unit} to their {lost[1 - winner]}.",
            why=f"{counted(battle.exchanges, 'exchange')} of dice." if battle.pace in ("once", "on") else "",
            event=BattleEnded(
                place=battle.place,
                winner=None if drawn else seats[0],
                losers=seats if drawn else seats[1:],
                losses={post.owner: count for post, count in zip(battle.posts, lost, strict=True)},
                strength=battle.size,
            ),
            seats=seats,
            places=[battle.place],
            size=battle.size,
        )
    for post, fallen in zip(battle.posts, battle.fallen, strict=True):
        force = world.at(post)
        if not (battle.kind == "gunnery" and isinstance(force, Ship) and not force.armed):
            tell_losses(world, post, force, fallen, say)
    battle.fallen = []


def tell_losses(world: RiskWorld, post: Post, force: Force | None, fallen: Fallen, say: Say) -> None:
    """Say which pieces took the hits, unless plain infantry took them all."""
    if not fallen or not say.listening:
        return
    owner, place = post.owner, post.place
    lose_reports(world, owner, place, fallen.get("report", 0), "67", say)
    if fallen.get("general"):
        text = f"{world.name(owner)}'s general falls in {world.called(place)}."
        say(text, depth="headline", rule="V57", seats=[owner], places=[place])
    if force is None or not force.figures or not fallen.keys() - {"infantry", "report"}:
        return
    names = {
        "infantry": ("infantry", "infantry"),
        "chip": ("cavalry chip", ""),
        "cavalry": ("cavalry figure", ""),
        "cannon": ("cannon", "cannon"),
        "general": ("general", ""),
    }
    gone = listed(counted(fallen[what], *name) for what, name in names.items() if what in fallen)
    text = f"{world.name(owner)}'s losses in {world.called(place)} are {gone}. That leaves {describe(force)}."
    say(text, depth="detail", rule="V8", seats=[owner], places=[place])
