from random import Random

import pytest

from referee.games.registry import game_named
from referee.kit.match import usual_setup


@pytest.mark.parametrize("name", ["ayla", "concurrent", "risk", "aggression"])
@pytest.mark.parametrize("brush", ["", "zeppelins", "1 zeppelin"])
def test_a_painting_keeps_what_still_fits_when_its_layers_pieces_or_owners_have_gone(name, brush):
    game = game_named(name)
    setup = usual_setup(game, Random(1))
    setup.from_position = True
    state = game.begin(setup)
    step, seat = state.agendas[0].steps[0], state.world.seats[1]
    first, second, *_ = state.world.board.at
    draft = {
        "stack one": {"place": first, "owner": seat, "counts": {"zeppelin": 2}},
        "stack two": {"place": second, "owner": "martians"},
        "stack three": {"layer": "zeppelins", "place": first, "owner": seat},
        "owner": "martians",
        "brush": brush,
    }
    places = step.form(state.world, "position", draft).places
    assert (places[first].owner, places[second].owner) == (seat, "")
