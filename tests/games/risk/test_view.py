from referee.games.risk.game import GAME
from referee.games.risk.rules.reminders import reminders
from tests.games.risk.helpers import INDIAN, navy, play


def test_the_map_shows_every_piece_and_its_state():
    table = play(
        "fortification", China="blue 2", Siberia="red 3, 1 cavalry of 3, 1 cannon", carriers={"Siberia": "1"},
        raiders={"China": "red 1 cavalry"}, cities={"China": 2}, hqs={"blue": "China"},
        ships={"red": (INDIAN, "4, 1 cannon")}, navies=[navy("blue", "Japan", "Mongolia", 2)],
    ).do("tip", place="Siberia", piece="1 cannon")  # fmt: skip
    scene = GAME.view(table.world, None, {}).scene

    def tokens(place):
        return [(token.owner, token.icon, token.text, token.pips) for token in scene.spots[place].tokens]

    assert tokens("Siberia") == [
        ("red", "", "3", 0),
        ("red", "cavalry", "", 2),
        ("red", "cannon-down", "", 0),
        ("red", "courier", "", 0),
    ]
    assert tokens("China") == [
        ("blue", "", "2", 0),
        ("blue", "hq", "", 0),
        ("blue", "city", "2", 0),
        ("red", "cavalry", "", 4),
    ]
    assert [icon for _, icon, _, _ in tokens(INDIAN)] == ["warship", "", "cannon"]
    assert scene.spots["China"].notes[-1] == "Raided by Red: 1 cavalry (5 strong)"
    assert scene.spots[INDIAN].notes == ["Red's warship: 4 infantry and 1 cannon"]
    assert [pieces.note for pieces in scene.on_borders] == ["Blue's 2 ships, by Japan"]


def test_the_slow_things_are_remembered_in_the_view_and_as_the_turn_starts():
    table = play(
        "fortification", Yakutsk="red 1", carriers={"Yakutsk": "1"}, China="red 1, 1 cannon", Ural="red 1"
    )
    table.move("China", "Ural", "1 cannon")
    assert "Your gun reaches Ural next turn." in [note.text for note in reminders(table.world, "red")]
    table.skip_to("red", "reinforcement")
    for note in ("Your gun reaches Ural this turn.", "Your courier in Yakutsk will freeze."):
        assert note in table.said("red") and note in repr(GAME.view(table.world, None, {}).panels)
