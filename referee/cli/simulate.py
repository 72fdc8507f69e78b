"""`referee simulate`: the balance bench from the command line."""

import json
from typing import Annotated, Any

import typer

from referee.cli.house_rules import PresetOption, RulesOption, SetOption, chosen_settings
from referee.cli.printing import JsonOption, bar
from referee.cli.progress_bar import progress_bar
from referee.engine.progress import report
from referee.engine.words import counted
from referee.games.registry import game_named
from referee.lab.bench import Experiment, run_bench
from referee.lab.findings import Findings, Share


def simulate(
    game: Annotated[str, typer.Argument(help="ayla, concurrent, risk, aggression, or one installed.")],
    games: Annotated[int, typer.Option(help="How many games to play.")] = 100,
    players: Annotated[int | None, typer.Option(help="Seats in each game.")] = None,
    preset: PresetOption = None,
    file: RulesOption = None,
    changes: SetOption = None,
    habits: Annotated[
        list[str] | None,
        typer.Option("--habit", help="Give one bot this habit. Repeat it to take turns, or say “all”."),
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    cores: Annotated[int | None, typer.Option(min=1, help="Use no more cores than this.")] = None,
    as_json: JsonOption = False,
) -> None:
    """Let bots play whole games, and count the wins."""
    rules = game_named(game.strip().lower())
    settings = chosen_settings(rules, preset, changes, file)
    usual = [habit.name for habit in (*rules.club_habits(settings), *rules.habits)]
    tried = dict.fromkeys(name for habit in habits or () for name in (usual if habit == "all" else [habit]))
    experiment = Experiment(rules.name, games, players, settings, seed, tuple(tried))
    with progress_bar():
        # Nothing else is running here, so one core needs no second process.
        workers = 0 if 1 in (cores, games) else cores
        findings = run_bench(
            experiment, cores=workers, progress=lambda played: report(rules.title, len(played), games)
        )
    if as_json:
        print(json.dumps(_as_json(findings)))
    else:
        _print(rules.title, seed, findings)


def _whole(number: float) -> float:
    return int(number) if number == int(number) else number


def _as_json(findings: Findings) -> dict[str, Any]:
    def shares(found: list[Share]) -> dict[str, Any]:
        return {
            share.name: {
                "wins": _whole(share.wins),
                "games": share.games,
                "rate": share.rate,
                "interval": share.interval,
            }
            for share in found
        }

    return {
        "games": findings.games,
        "finished": findings.finished,
        "wins": {share.name: _whole(share.wins) for share in findings.by_seat},
        "draws": findings.draws,
        "median_turns": _whole(findings.median_turns),
        "fair_share": findings.fair_share,
        "by_seat": shares(findings.by_seat),
        "by_habit": shares(findings.by_habit),
        "by_home": shares(findings.by_home),
        "lengths": findings.lengths,
    }


def _print(title: str, seed: int, findings: Findings) -> None:
    played = counted(findings.games, "game")
    print(f"{title}, {len(findings.by_seat)} players, seed {seed}: {played}, {findings.finished} finished.")
    if not findings.finished:
        return
    shortest, longest = min(findings.lengths), max(findings.lengths)
    print(f"Turns: median {findings.median_turns:g}, from {shortest} to {longest}.")
    print(f"Draws: {findings.draws}. A fair share of the wins is {findings.fair_share:.1%}.")
    tables = {"Seat": findings.by_seat, "Habit": findings.by_habit, "Home": findings.by_home}
    width = max(len(share.title) for shares in tables.values() for share in shares) + 3
    for heading, shares in tables.items():
        if shares:
            print(f"\n{heading:<{width}}{'Games':>6}{'Wins':>8}{'95% interval':>17}")
        for share in shares:
            interval = "{:.1%} to {:.1%}".format(*share.interval)
            figures = f"{share.games:>6}{share.rate:>8.1%}{interval:>17}"
            print(f"{share.title:<{width}}{figures}  {bar(share.rate)} {findings.verdict(share)}".rstrip())
