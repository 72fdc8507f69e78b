from referee.engine.blocks import Meter, walk
from referee.games.ayla.game import GAME
from tests.games.ayla.helpers import (
    attacking,
    hang,
    position,
)


def test_the_map_shows_stands_roads_hung_forces_outlaws_and_the_battle():
    world = hang(position(Ash="red 2 HC", Bay="blue 1 P", Bor="outlaws 1 MC"), "red", "Ayla", "Alder", "1 MI")
    world.roads = ["Ash|Ayla"]
    scene = GAME.view(attacking(world).world, None, {}).scene
    assert [(token.owner, token.icon) for token in scene.spots["Bay"].tokens] == [
        ("blue", "pikes"),
        ("red", "heavy-cavalry"),
    ]
    assert (scene.spots["Bor"].owner, scene.roads, scene.battles) == ("outlaws", [("Ash", "Ayla")], ["Bay"])
    assert [(force.origin, force.target) for force in scene.on_borders] == [("Ayla", "Alder")]
    assert "Capital of Bor" in scene.spots["Bor"].notes


def test_a_phone_shows_its_own_treasury_and_progress_and_nobody_elses():
    world = position(Ito="red")
    world.realms["red"].gold, world.realms["red"].victories = 777, 1
    meters = [
        (m.label, m.value, m.goal) for m in walk(GAME.view(world, "red", {}).panels) if isinstance(m, Meter)
    ]
    assert meters == [("Victories", 1, 2), ("Gold", 777, 30), ("Kingdoms", 1, 1)]
    assert not any("777" in repr(GAME.view(world, seat, {})) for seat in ("blue", None))
