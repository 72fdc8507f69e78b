"""`referee roll`: the dice tray on the command line. Each command imports only its own game's rules."""

import json
from pathlib import Path
from random import SystemRandom
from typing import Annotated, Any

import typer

from referee.cli.house_rules import PresetOption, SetOption, chosen_settings
from referee.cli.printing import JsonOption
from referee.engine.dice import D10, D20, D100, Die, Pool
from referee.engine.errors import Refusal
from referee.engine.words import counted, listed
from referee.engine.world import GM, MOST_UNITS
from referee.games.registry import all_games, game_named
from referee.kit.dice_expressions import Expression, parse_dice
from referee.kit.dice_tables import chance_text
from referee.kit.match import SeededDice

roll = typer.Typer(help="Roll dice with no game set up, or read real dice with --dice.")

MOST_DICE = 100_000

Typed = Annotated[str | None, typer.Option("--dice", help="What real dice showed. A d10's 0 is ten.")]
Ambush = Annotated[bool, typer.Option("--ambush", help="The first round of an ambush.")]


def _within(what: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise Refusal(f"{what} must be from {least} to {most:,}, not {value}.")


def _faces(die: Die, count: int, typed: str | None) -> list[int]:
    if typed is None:
        return SeededDice(SystemRandom()).roll("", Pool(GM, "", die, count, ""))
    # One die is read whole, so that "10" is ten and not a 1 and a 0.
    faces = [die.read(typed.strip())] if count == 1 and len(typed.split()) == 1 else die.read_run(typed)
    if len(faces) != count:
        raise Refusal(f"That is {counted(len(faces), 'die', 'dice')}, and this roll takes {count}.")
    return faces


def _thrown(expression: Expression, typed: str | None) -> list[int]:
    if typed is not None:
        return expression.read(typed)
    chance = SeededDice(SystemRandom())
    return [face for pool in expression.pools(GM, "") for face in chance.roll("", pool)]


def _report(as_json: bool, text: str, **facts: Any) -> None:
    print(json.dumps(facts) if as_json else text)


def _shown(faces: list[int]) -> str:
    return " ".join(map(str, faces))


@roll.command()
def dice(
    written: Annotated[str, typer.Argument(metavar="DICE", help="Such as 2d6+1, 4d6kh3, d66 or 2dAv.")],
    typed: Typed = None,
    as_json: JsonOption = False,
) -> None:
    """Any dice: add them up, keep the best, or count successes."""
    expression = parse_dice(written)
    faces = _thrown(expression, typed)
    total = expression.total(faces)
    text = f"{expression}: {_shown(faces)}" + ("" if faces == [total] else f" = {total}")
    _report(as_json, text, faces=faces, total=total)


@roll.command()
def table(
    file: Annotated[
        Path, typer.Argument(help="A range and its results on each line, as a spreadsheet saves them.")
    ],
    on: Annotated[str, typer.Option(metavar="DICE", help="The dice, if the file doesn't show them.")] = "",
    column: Annotated[str, typer.Option(help="A column's heading. The first, unless given.")] = "",
    modifier: Annotated[int, typer.Option(help="Added to the roll.")] = 0,
    typed: Typed = None,
    as_json: JsonOption = False,
) -> None:
    """A table: each result's chance, and one roll on it."""
    from referee.boards.text import decode
    from referee.kit.table_text import LONGEST_PASTE, read_pasted

    with file.open("rb") as opened:
        text = decode(opened.read(4 * LONGEST_PASTE + 4))
    written = read_pasted(text, {name for game in all_games() for name in game.table_effects})
    written.name = "Table"
    written.dice = on or written.dice
    found = written.table()
    headings = [heading.casefold() for heading in found.columns]
    if column and column.casefold() not in headings:
        raise Refusal(f"The table has no column “{column[:60]}”. It has {listed(found.columns)}.")
    index = headings.index(column.casefold()) if column else 0
    faces = _thrown(found.expression, typed)
    total = found.expression.total(faces) + modifier
    row = found.row_for(total)
    odds = list(zip(found.rows, found.chances(modifier), strict=True))
    lines = [f"{each.span:>9} {chance_text(chance):>6}  {each.results[index]}" for each, chance in odds]
    lines.append(f"{found.expression}: {_shown(faces)} = {total}. {row.results[index]}")
    _report(
        as_json,
        "\n".join(lines),
        dice=found.dice,
        faces=faces,
        total=total,
        result=row.results[index],
        effects=row.effects,
        columns=found.columns,
        rows=[each.model_dump() | {"chance": str(chance)} for each, chance in odds],
    )


@roll.command()
def concurrent(
    units: Annotated[int, typer.Argument(help="The size of the army, which picks its die.")],
    times: Annotated[int, typer.Option(help="How many rolls.")] = 1,
    typed: Annotated[str | None, typer.Option("--dice", help="What real dice showed.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Concurrent: the twelve-sided die of an army."""
    from referee.games.concurrent.rules.dice import die_for

    _within("The number of units", units, 1, MOST_UNITS)
    _within("The number of rolls", times, 1, MOST_DICE)
    die = die_for(units)
    faces = _faces(die, times, typed)
    text = f"An army of {units} rolls the {die.colour} die: {_shown(faces)}"
    _report(as_json, text, die=die.colour, faces=faces)


@roll.command()
def hits(
    count: Annotated[int, typer.Argument(help="How many d10s.")],
    typed: Typed = None,
    ito: Annotated[bool, typer.Option("--ito", help="The dice are Ito's.")] = False,
    ambush: Ambush = False,
    as_json: JsonOption = False,
) -> None:
    """AYLA: a handful of hit dice."""
    from referee.games.ayla.rules.combat import fighter
    from referee.games.ayla.rules.rolls import up_to
    from referee.games.ayla.settings import AylaSettings

    usual = AylaSettings()
    _within("The number of dice", count, 1, MOST_DICE)
    faces, number = _faces(D10, count, typed), fighter(usual, [], ito=ito, ambush=ambush).hits_now_on
    scored = sum(face <= number for face in faces)
    text = f"{_shown(faces)}: {counted(scored, 'hit')} on {up_to(number)}."
    _report(as_json, text, faces=faces, hits=scored, hits_on=number)


@roll.command()
def crossing(
    second: Annotated[bool, typer.Option("--second", help="The second border of the turn.")] = False,
    typed: Typed = None,
    as_json: JsonOption = False,
) -> None:
    """AYLA: a border crossing."""
    from referee.games.ayla.rules.rolls import up_to
    from referee.games.ayla.settings import AylaSettings

    usual = AylaSettings()
    (face,), number = _faces(D10, 1, typed), usual.second_crossing if second else usual.first_crossing
    text = f"{face}, needing {up_to(number)}: {'across' if face <= number else 'hung on the border'}."
    _report(as_json, text, faces=[face], crossed=face <= number)


@roll.command()
def unrest(
    level: Annotated[int, typer.Option(help="The level before the roll, from 1 to 6.")],
    gifts: Annotated[int, typer.Option(help="All the gold given to keep the peace.")] = 0,
    typed: Annotated[str | None, typer.Option("--dice", help="What a real d100 showed; 00 is 100.")] = None,
    as_json: JsonOption = False,
) -> None:
    """AYLA: the new level of unrest."""
    from referee.games.ayla.rules.unrest import desertion_table, level_change, next_level
    from referee.games.ayla.settings import WORST_UNREST, AylaSettings

    usual = AylaSettings()
    _within("The level of unrest", level, 1, WORST_UNREST)
    _within("The gifts", gifts, 0, 99_999)
    (face,) = _faces(D100, 1, typed)
    now, faces = next_level(usual, level, gifts, face), [] if level == WORST_UNREST else [face]
    cause = "No roll" if not faces else f"{face} less {gifts} in gifts" if gifts else str(face)
    text = f"{cause}: unrest {level_change(level, now)}. {desertion_table(usual, now)}"
    _report(as_json, text, faces=faces, level=now)


@roll.command()
def outlaws(
    provinces: Annotated[int, typer.Option(help="How many provinces the kingdom has.")],
    typed: Annotated[str | None, typer.Option("--dice", help="What a real d20 showed.")] = None,
    as_json: JsonOption = False,
) -> None:
    """AYLA: the province in which outlaws appear."""
    from referee.games.ayla.rules.outlaws import d20_table, province_names, province_number
    from referee.games.ayla.settings import AylaSettings

    usual = AylaSettings()
    _within("The number of provinces", provinces, 1, usual.largest_kingdom)
    (face,), names = _faces(D20, 1, typed), province_names(provinces)
    number = province_number(provinces, face)
    text = f"{face}: the outlaws appear in {names[number - 1]} ({d20_table(names)})."
    _report(as_json, text, faces=[face], province=number)


class _TypedDice(SeededDice):
    """Hands out a run of typed faces, pool by pool."""

    def __init__(self, typed: str) -> None:
        super().__init__(SystemRandom())
        self.left = D10.read_run(typed)

    def roll(self, key: str, pool: Pool) -> list[int]:
        if len(self.left) < pool.count:
            has = counted(len(self.left), "is", "are")
            raise Refusal(f"Too few dice: the {pool.label.lower()} must roll {pool.count}, and {has} left.")
        faces, self.left = self.left[: pool.count], self.left[pool.count :]
        return faces


@roll.command()
def melee(
    attack: Annotated[str, typer.Option(help='The attacking stands, such as "2 HC, 1 HI".')],
    defend: Annotated[str, typer.Option(help='The defending stands, such as "1 pike, 1 MI".')],
    ambush: Annotated[bool, typer.Option("--ambush", help="The attack is an ambush.")] = False,
    ito: Annotated[str | None, typer.Option(metavar="attacker|defender", help="Who has Ito's bonus.")] = None,
    typed: Annotated[
        str | None,
        typer.Option("--dice", help="Real dice: each round, the attacker's and then the defender's."),
    ] = None,
    preset: PresetOption = None,
    changes: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """AYLA: a whole melee, fought to the end."""
    from referee.games.ayla.rules.odds import asked_sides
    from referee.games.ayla.settings import AylaSettings
    from referee.games.ayla.umpire.tray_melee import Melee, fight_out

    settings = chosen_settings(game_named("ayla"), preset, changes)
    assert isinstance(settings, AylaSettings)
    ours, theirs = asked_sides(attack, defend, ambush, ito, settings)
    drawn_up = Melee(attackers=list(ours.stands), defenders=list(theirs.stands), ambush=ambush)
    drawn_up.ito = "attacker" if ours.ito else "defender" if theirs.ito else "neither"
    chance = SeededDice(SystemRandom()) if typed is None else _TypedDice(typed)
    ended, lines = fight_out(drawn_up, settings, chance)
    if isinstance(chance, _TypedDice) and chance.left:
        raise Refusal(f"The melee is over with {counted(len(chance.left), 'die', 'dice')} still unused.")

    story = [
        "\n".join([line.text, *(f"  {throw.label}: {_shown(throw.faces)}" for throw in line.dice)])
        for line in lines
    ]
    rounds = [
        {throw.label.lower(): {"faces": throw.faces, "hits": throw.hits} for throw in line.dice}
        for line in lines
        if line.dice
    ]
    attackers, defenders = ended.left or ([], [])
    winner = "attacker" if attackers else "defender" if defenders else "neither"
    _report(as_json, "\n".join(story), winner=winner, attacker=attackers, defender=defenders, rounds=rounds)
