"""`referee odds`: the chances of a battle fought to the end."""

import json
from enum import StrEnum
from typing import Annotated, Any

import typer

from referee.cli.house_rules import PresetOption, RulesOption, SetOption, chosen_settings
from referee.cli.printing import JsonOption, bar
from referee.engine.odds import Odds
from referee.games.registry import game_named

odds = typer.Typer(help="The chances of a battle that is fought to the end.")

_MOST_ROWS = 12
_NEGLIGIBLE = 0.0005


class Side(StrEnum):
    attacker = "attacker"
    defender = "defender"


@odds.command()
def concurrent(
    attack: Annotated[list[int], typer.Option(help="A column's units. Repeat it for a mass invasion.")],
    defend: Annotated[int, typer.Option(help="The garrison, or in a clash the other column.")],
    clash: Annotated[bool, typer.Option("--clash", help="Two columns meet on a border.")] = False,
    preset: PresetOption = None,
    file: RulesOption = None,
    changes: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """An invasion, a mass invasion or a border clash."""
    from referee.games.concurrent.rules.odds import asked_odds

    settings: Any = chosen_settings(game_named("concurrent"), preset, changes, file)
    _report(asked_odds(attack, defend, clash=clash, settings=settings), as_json)


@odds.command()
def ayla(
    attack: Annotated[str, typer.Option(help='The stands engaged, such as "2 HC, 1 HI, 2 MI".')],
    defend: Annotated[str, typer.Option(help='The defenders, such as "2 pikes, 1 medium cavalry".')],
    ambush: Annotated[bool, typer.Option("--ambush", help="The attack is an ambush.")] = False,
    ito: Annotated[Side | None, typer.Option(case_sensitive=False, help="The side with Ito's bonus.")] = None,
    preset: PresetOption = None,
    file: RulesOption = None,
    changes: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """A battle between stands."""
    from referee.games.ayla.rules.odds import asked_odds

    settings: Any = chosen_settings(game_named("ayla"), preset, changes, file)
    _report(asked_odds(attack, defend, ambush=ambush, ito=ito, settings=settings), as_json)


@odds.command()
def risk(
    attack: Annotated[str, typer.Option(help='The pieces engaged, such as "5 infantry, 1 general".')],
    defend: Annotated[str, typer.Option(help="The defenders. A bare number is infantry.")],
    arctic: Annotated[bool, typer.Option("--arctic", help="The battle is in the Arctic.")] = False,
    raid: Annotated[
        Side | None,
        typer.Option(case_sensitive=False, help="The raiders' side, in a fight inside a raided territory."),
    ] = None,
    preset: PresetOption = None,
    file: RulesOption = None,
    changes: SetOption = None,
    as_json: JsonOption = False,
) -> None:
    """A battle between mixed armies."""
    from referee.games.risk.rules.odds import asked_odds

    settings: Any = chosen_settings(game_named("risk"), preset, changes, file)
    side: Any = raid.value if raid else None
    _report(asked_odds(attack, defend, arctic=arctic, raid=side, settings=settings), as_json)


def _report(found: Odds, as_json: bool) -> None:
    if as_json:
        report = {
            "attacker": found.attacker,
            "defender": found.defender,
            "neither": found.neither,
            "exact": found.exact,
            "error": found.error,
            "policy": found.policy,
            "attacker_left": dict(sorted(found.attacker_left.items())),
            "defender_left": dict(sorted(found.defender_left.items())),
        }
        print(json.dumps(report))
        return
    print("Left standing")
    for side, chance in (
        ("Attacker", found.attacker),
        ("Defender", found.defender),
        ("Neither", found.neither),
    ):
        if chance or side != "Neither":
            print(f"  {side:<11}{_percent(chance):>7}  {bar(chance)}".rstrip())
    for side, left in (("Attacker", found.attacker_left), ("Defender", found.defender_left)):
        if rows := _banded(left):
            print(f"\n{side}'s strength at the end")
            tallest = max(rows.values())
            for strength, chance in rows.items():
                print(f"  {strength:<11}{_percent(chance):>7}  {bar(chance / tallest)}".rstrip())
    print(
        "\nExact."
        if found.exact
        else f"\nAn estimate, good to {100 * found.error:.2g} points either way (95%)."
    )
    if found.policy:
        print(found.policy)


def _percent(chance: float) -> str:
    """Never rounded to a false certainty."""
    if 0 < chance < _NEGLIGIBLE:
        return "<0.1%"
    return ">99.9%" if 1 - _NEGLIGIBLE < chance < 1 - 1e-12 else f"{chance:.1%}"


def _banded(left: dict[int, float]) -> dict[str, float]:
    """Survivors in a few bands, without the tails that would print as nothing."""
    likely = [strength for strength, chance in left.items() if chance >= _NEGLIGIBLE]
    if not likely:
        return {}
    width = (max(likely) - min(likely)) // _MOST_ROWS + 1
    bands = {}
    for low in range(min(likely), max(likely) + 1, width):
        if chance := sum(left.get(strength, 0.0) for strength in range(low, low + width)):
            high = min(low + width - 1, max(left))
            bands[str(low) if low == high else f"{low} to {high}"] = chance
    return bands
