"""A seeded game of each preset goes exactly as it did. See docs/architecture.md before changing one."""

import pytest

from tests.support.transcripts import path_of, presets, transcript


@pytest.mark.parametrize(("game", "preset"), presets(), ids=lambda value: getattr(value, "name", value))
def test_a_seeded_game_goes_as_its_transcript_says(game, preset):
    assert transcript(game, preset).splitlines() == path_of(game, preset).read_text("utf-8").splitlines()
