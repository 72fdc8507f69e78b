"""Where the computer puts its troops: by rule of thumb, and by search for the last two regions."""

from referee.engine.dice import RandomSource
from referee.games.aggression.rules.solver import EFFORT, Solver
from referee.games.aggression.world import AggressionWorld, Holding

# These weights were fitted by self-play on 20-region maps.
PRICE = 0.6
"""What an even share of the reserve is worth, in regions."""
REPLY = 0.27
"""How likely the enemy is to use an empty neighbour against a region that it can easily afford to beat."""
RACE = 0.8
"""How likely a region that is itself under attack is to strike first."""
DETER = 0.11
"""What a strong region gains for each empty neighbour, which the enemy must now avoid or pay for."""
AFFORD = 2.6
"""How many even shares of its reserve the enemy will readily spend to beat a region."""
_MOST_TO_SEARCH = 44


def best_placement(world: AggressionWorld, seat: str, rng: RandomSource | None = None) -> tuple[str, int]:
    """A region and a number of troops. `rng` varies the choice between near equals."""
    empty = world.empty
    if len(empty) <= 2 and len(world.holdings) <= _MOST_TO_SEARCH:
        return _by_search(world, seat, empty)
    survey = _Survey(world, seat, len(empty))
    options = [(region, troops) for region in empty for troops in survey.amounts(region)]
    return max(options, key=lambda option: survey.worth(*option) + (rng.uniform(0, 0.06) if rng else 0))


class _Survey:
    def __init__(self, world: AggressionWorld, seat: str, empty: int) -> None:
        self.around, self.seat, self.combined = world.board.touching, seat, world.settings.combined
        self.taken = world.holdings
        self.held = {place: held for place, held in world.holdings.items() if not held.struck}
        own, self.enemy_left = world.reserves[seat], world.reserves[world.other(seat)]
        enemy_turns = min(empty // 2, self.enemy_left)
        turns = min(empty - enemy_turns, own)
        # A troop is kept for each turn to come, since every region scores the same.
        self.most = own - (turns - 1)
        self.share = own / turns
        self.last = turns == 1
        self.enemy_share = self.enemy_left / enemy_turns if enemy_turns else 0.0
        self.safety: dict[str, float] = {}
        for place, held in sorted(self.held.items(), key=lambda item: -item[1].troops):
            self.safety[place] = self._safety(place, held.owner, held.troops)

    def _foes(self, place: str, owner: str) -> list[str]:
        return [
            other for other in self.around[place] if other in self.held and self.held[other].owner != owner
        ]

    def _force(self, places: list[str]) -> int:
        return sum(self.held[place].troops for place in places)

    def _safety(self, place: str, owner: str, troops: int) -> float:
        """The chance of outlasting the enemies that are already next door."""
        chance, foes = 1.0, self._foes(place, owner)
        for foe in foes:
            if self.held[foe].troops > troops:
                chance *= (1 - RACE) * (1 - self.safety.get(foe, 1.0))
        return RACE / 2 if self.combined and chance == 1 and self._force(foes) > troops else chance

    def _needed(self, foe: str) -> int:
        helpers = self._force(self._foes(foe, self.held[foe].owner)) if self.combined else 0
        return self.held[foe].troops + 1 - helpers

    def amounts(self, region: str) -> list[int]:
        if self.last:
            return [self.most]
        foes = self._foes(region, self.seat)
        wanted = {1, self.most, *(round(self.share * times) for times in (0.5, 1, 1.5, 2))}
        wanted |= {self._needed(foe) for foe in foes} | {self.held[foe].troops for foe in foes}
        wanted |= {self._force(foes), self.enemy_left}
        return sorted(troops for troops in wanted if 1 <= troops <= self.most)

    def worth(self, region: str, troops: int) -> float:
        empty = sum(place not in self.taken for place in self.around[region])
        cheap = 0.0
        if troops < self.enemy_left and self.enemy_share:
            cheap = 1 / (1 + (troops / (AFFORD * self.enemy_share)) ** 3)
        safety = self._safety(region, self.seat, troops) * (1 - REPLY * cheap) ** empty
        strikes = safety + (1 - safety) * RACE
        gain = safety + DETER * empty * (1 - cheap) * safety
        for foe in self._foes(region, self.seat):
            if troops >= self._needed(foe):
                gain += self.safety[foe] * strikes
        return gain - PRICE * troops / self.share


def _by_search(world: AggressionWorld, seat: str, empty: list[str]) -> tuple[str, int]:
    """A last placement takes the whole reserve, so only the region, and any split, is left to choose."""
    enemy, left = world.other(seat), world.reserves[seat]
    if len(empty) == 1:
        return empty[0], left
    splitting = not world.reserves[enemy] and left > 1
    opener = world.first
    if world.settings.first_attack == "first to finish":
        opener = world.spent[0] if world.spent else seat

    def result(option: tuple[str, int]) -> int:
        region, troops = option
        last = empty[region == empty[0]]
        holdings = world.holdings | {region: Holding(owner=seat, troops=troops)}
        owner, rest = (seat, left - troops) if splitting else (enemy, world.reserves[enemy])
        if rest:
            holdings[last] = Holding(owner=owner, troops=rest)
        solver = Solver(world.board, holdings, world.seats, world.settings, EFFORT // 25)
        return solver.for_seat(seat, solver.judge(opener).score)

    if not splitting:
        return max(((region, left) for region in empty), key=result)
    beside = [world.holdings[p].troops for p in world.board.touching[empty[0]] if p in world.holdings]
    amounts = sorted({1, *(troops + more for troops in beside for more in (0, 1))})
    return max(((empty[0], troops) for troops in amounts if troops < left), key=result)
