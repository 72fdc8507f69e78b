"""One roll of a battle: a die for each army, and who loses what (rules 10 to 16, C2, C10, C12)."""

from collections import Counter

from referee.engine.dice import Outcomes, Pool, Rolled
from referee.engine.events import Exchange
from referee.engine.narration import Luck, Say
from referee.engine.words import counted
from referee.games.concurrent.rules.combat import beats, chance_of, chances_of_lowest, invasion_losses, lowest
from referee.games.concurrent.rules.fronts import RULE_OF, Force, LineUp
from referee.games.concurrent.world import Column, disband

Losses = list[tuple[Force, int]]


def dice_for(line_up: LineUp) -> list[Pool]:
    return [
        Pool(force.owner, f"{force.label} ({force.units})", force.die, 1, f"battle/{force.key}")
        for force in line_up.rolling
    ]


def read_roll(line_up: LineUp, rolled: Rolled, say: Say) -> tuple[Losses, list[str]]:
    """What each army loses, and the owners who tied for lowest and must roll again."""
    forces, faces = line_up.rolling, [throw.faces[0] for throw in rolled.throws]
    lost = [0] * len(forces)
    tied = []
    if line_up.front.has_garrison:
        # C10: the garrison's one die is compared with each column's.
        wins = beats(line_up.world.settings)
        *columns_faces, garrisons_face = faces
        won = [wins(face, garrisons_face) for face in columns_faces]
        columns_lose, garrison_loses = invasion_losses(won, line_up.at_stake)
        lost = [*columns_lose, garrison_loses]
    elif len(low := lowest(faces)) == 1:
        lost[low[0]] = line_up.at_stake
    else:
        # Rules 12 and 16: a tie is rolled again.
        tied = [forces[index].owner for index in low]
    losses = list(zip(forces, lost, strict=True))
    _tell_of_roll(line_up, losses, rolled, say)
    return losses, tied


def take_losses(losses: Losses, columns: list[Column], garrison: int) -> int:
    """Take them from the columns, and return what is left of the garrison. None goes below 0 (C13)."""
    for force, lost in losses:
        if force.column is None:
            garrison = max(0, garrison - lost)
        elif lost < force.units:
            force.column.units -= lost
        else:
            disband(columns, force.column)
    return garrison


def losses_in_words(losses: Losses) -> str:
    sentences = [
        f"{force.label} loses {lost}, leaving {force.units - lost}."
        if lost < force.units
        else f"{force.label} is wiped out."
        for force, lost in losses
        if lost
    ]
    return " ".join(sentences) or "Nobody loses anything."


def _tell_of_roll(line_up: LineUp, losses: Losses, rolled: Rolled, say: Say) -> None:
    if not say.listening:
        return
    front, by_owner = line_up.front, Counter[str]()
    for force, lost in losses:
        by_owner[force.owner] += min(lost, force.units)
    decided = by_owner.total() > 0
    chance, luck = _luck(line_up, losses) if decided else (None, [])
    weakest = min(line_up.forces, key=lambda force: force.rank).die.colour
    cost = counted(line_up.at_stake, "unit")
    say(
        losses_in_words(losses) if decided else "A tie: roll again.",
        depth="detail",
        rule="11" if decided else RULE_OF[front.kind],
        why=f"The weakest die in the battle is {weakest}, so each loser loses {cost}.",
        event=Exchange(place=front.site, losses=dict(+by_owner)),
        seats=list(by_owner),
        places=front.places,
        dice=rolled,
        chance=chance,
        luck=luck,
    )


def _luck(line_up: LineUp, losses: Losses) -> tuple[float, list[Luck]]:
    """How likely the roll was, and each army's luck in units: the stake of each comparison that it won."""
    dice = tuple(force.die for force, _ in losses)
    stake = line_up.at_stake
    luck = []
    if not line_up.front.has_garrison:
        risks = list(zip(losses, chances_of_lowest(dice), strict=True))
        for (force, lost), risk in risks:
            luck.append(Luck(owner=force.owner, expected=stake * (1 - risk), actual=stake - lost))
        return next(risk for (_, lost), risk in risks if lost), luck
    *columns, (garrison, _) = losses
    wins = beats(line_up.world.settings)
    for force, lost in columns:
        likely = stake * chance_of((True,), (force.die,), garrison.die, wins)
        luck.append(Luck(owner=force.owner, expected=likely, actual=stake - lost))
        luck.append(Luck(owner=garrison.owner, expected=stake - likely, actual=lost))
    return chance_of(tuple(not lost for _, lost in columns), dice[:-1], garrison.die, wins), luck


def results_of_roll(line_up: LineUp) -> list[Outcomes]:
    """The questions by which real dice are entered as just who won."""
    return _who_won(line_up) if line_up.front.has_garrison else _who_was_lowest(line_up.rolling)


def _who_won(line_up: LineUp) -> list[Outcomes]:
    """One question for each column. They share a garrison's face that every column can beat or lose to."""
    *columns, garrison = line_up.rolling
    wins = beats(line_up.world.settings)
    for face in sorted(set(garrison.die.faces)):
        if all(wins(max(c.die.faces), face) and not wins(min(c.die.faces), face) for c in columns):
            return [
                Outcomes(
                    f"{column.label} against {garrison.label}",
                    {
                        "Invader wins": {index: [max(column.die.faces)], len(columns): [face]},
                        "Garrison wins": {index: [min(column.die.faces)], len(columns): [face]},
                    },
                )
                for index, column in enumerate(columns)
            ]
    return []


def _who_was_lowest(forces: list[Force]) -> list[Outcomes]:
    choices: dict[str, dict[int, list[int]]] = {}
    for loser in forces:
        faces = [min(force.die.faces) if force is loser else max(force.die.faces) for force in forces]
        if sum(face <= min(loser.die.faces) for face in faces) == 1:
            label = f"{loser.label} ({loser.owner})" if loser.label in choices else loser.label
            choices[label] = {index: [face] for index, face in enumerate(faces)}
    return [Outcomes("Who rolled lowest, after any ties?", choices)] if choices else []
