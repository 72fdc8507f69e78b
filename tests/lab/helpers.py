"""Experiments that the bench's tests share."""

from dataclasses import replace

from referee.games.aggression.settings import AggressionSettings
from referee.lab.bench import Experiment

QUICK = Experiment(
    "aggression", 24, settings=AggressionSettings(regions=8, match=False), habits=("random", "even")
)


ENDLESS = replace(QUICK, games=100_000)
