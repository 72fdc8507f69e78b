"""Y26: a latecomer is dealt a neutral kingdom that is still untouched."""

from referee.engine.asks import Draw
from referee.engine.events import Captured
from referee.engine.narration import Say
from referee.engine.step import Park
from referee.engine.world import GM, NEUTRAL
from referee.games.ayla.rules.spending import Spend
from referee.games.ayla.rules.standings import retire
from referee.games.ayla.rules.turn import garrison, give_home
from referee.games.ayla.world import AylaWorld, Steps, kingdoms
from referee.kit.steps import DrawCards


def untouched(world: AylaWorld) -> dict[str, str]:
    """The neutral kingdoms whose garrisons are just as they began."""
    homes = {realm.home for realm in world.realms.values()}
    return {
        kingdom: name
        for kingdom, name in kingdoms(world.board).items()
        if kingdom not in homes
        and all(
            world.holder(place) == NEUTRAL
            and world.stands_at(place) == garrison(world, place)
            and place not in world.battles
            for place in world.board.members[kingdom]
        )
    }


def late_points(world: AylaWorld) -> int:
    settings = world.settings
    most = max(settings.most_late_points, settings.starting_points)
    return min(settings.starting_points + settings.late_points * world.turn, most)


class DealLate(DrawCards[AylaWorld], saved_as="ayla.DealLate"):
    key = "card"

    seat: str

    def applies(self, world: AylaWorld) -> bool:
        return bool(untouched(world))

    def instead(self, world: AylaWorld, say: Say) -> Steps:
        say(f"No untouched kingdom is left for {world.name(self.seat)}.", rule="Y26", seats=[self.seat])
        retire(world, self.seat, say)
        return []

    def ask(self, world: AylaWorld) -> Draw:
        return Draw(GM, "latecomer's kingdom", untouched(world), 1, f"deal/{self.seat}")

    def carry_out(self, world: AylaWorld, cards: list[str], say: Say) -> Steps:
        name, places = world.name(self.seat), world.board.members[cards[0]]
        give_home(world, self.seat, cards[0], say)
        for place in places:
            text = f"The neutral garrison leaves {world.called(place)} to {name}."
            handed = Captured(place=place, winner=self.seat, loser=NEUTRAL)
            say(text, depth="detail", rule="Y26", event=handed, seats=[self.seat], places=[place])
        # Parked, so that nobody walks in while the kingdom has no troops.
        muster = Spend(seats=[self.seat], points=late_points(world))
        return [Park[AylaWorld](title=f"{name} musters", places=list(places), steps=[muster])]
