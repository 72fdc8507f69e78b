from smugglers import GAME

from referee.kit.testing import conformance

TestSmugglers = conformance(GAME)
