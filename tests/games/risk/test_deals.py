from referee.games.risk.game import GAME
from referee.games.risk.rules.aspects.cannon import Bombard
from referee.games.risk.rules.aspects.lanes import LaneAttack
from referee.games.risk.rules.aspects.ships import Hunt
from referee.games.risk.rules.attacks import Attack
from tests.history.test_facts import whole
from tests.support.mail import answer, cede, lines, may_give, sign, under_way


def test_v99_a_territory_goes_with_its_garrison_and_an_attack_breaks_a_treaty(table):
    game = under_way(table, "risk", 2, until=lambda world: world.now.phase == "battle")
    world = table.position(game).world
    seat, other = world.now.seat, next(s for s in world.seats if s != world.now.seat)
    places = may_give(table, game, other)
    assert world.hq_of(other) not in places
    cede(table, game, other, seat, places[0])
    after = table.position(game).world
    assert (after.lands[places[0]].owner, after.lands[places[0]].worth) == (
        seat,
        world.lands[places[0]].worth,
    )
    assert after.confirmed == world.confirmed

    sign(table, game, seat, other)
    attacks = (Attack(origin=a, target=b) for a in after.held_by(seat) for b in after.held_by(other))
    attack = next(one for one in attacks if not one.refusal(after))
    for hostile in (
        Bombard(origin=attack.origin, target=attack.target),
        Hunt(enemy=other),
        LaneAttack(lane="a|b", enemy=other),
    ):
        assert GAME.diplomacy.attacked(after, seat, hostile) == [other]
    answer(table, game, seat, attack)
    assert [line.seats for line in lines(table, game, None, "betrayal")] == [[seat, other]]
    assert whole(table, game).headline == f"{world.name(seat)} betrays {world.name(other)}"
