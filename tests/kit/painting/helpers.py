"""A GM who copies a world onto the console by taps alone, and what of a world must come out the same."""

from collections import Counter
from random import Random

from referee.engine.blocks import Row, Text, walk
from referee.engine.world import GM
from referee.games.ayla.rules.turn import garrison
from referee.games.ayla.world import Province
from referee.games.registry import game_named
from referee.games.risk.rules.pieces import Force
from referee.games.risk.umpire.palette import Box
from referee.kit.match import Match, usual_setup
from referee.table import taps
from tests.support.positions import start

OFF_THE_LAND = 5
"""The most taps that say whose a force on a border or at sea is, and where."""


class Painter:
    def __init__(self, table, rules, players=2, **options):
        self.table, self.taps = table, 0
        self.game = start(table, rules, players, from_position=True, **options)

    @property
    def form(self):
        return self.table.screen(self.game, GM, uncovered=True).in_hand.form

    @property
    def world(self):
        with self.table.sitting(self.game) as sitting:
            return sitting.world

    @property
    def words(self):
        blocks = list(walk(self.form.blocks))
        rows = [f"{row.label} {row.detail}" for row in blocks if isinstance(row, Row)]
        return "\n".join([*rows, *(block.text for block in blocks if isinstance(block, Text))])

    def tap(self, *keys):
        hand = self.table.screen(self.game, GM).in_hand
        for key in keys:
            taps.tap(self.table, self.game, GM, hand.id, key)
            self.taps += 1
        return self

    def type(self, number):
        return self.tap(*str(number))

    def to_page(self, page):
        if "The map" not in (button.key for button in self.form.actions):
            self.tap(self.form.actions[-1].key)
        return self.tap(*(b.key for b in self.form.buttons() if b.key == f"page {page}" and not b.selected))

    def state(self, **facts):
        """On the page that is open: a number is typed, a list is ticked, and a word is picked."""
        for name, value in facts.items():
            if not self.form.press(f"open {name}").selected:
                self.tap(f"open {name}")
            if isinstance(value, int):
                self.type(value)
            else:
                self.tap(*(f"{name} {one}" for one in ([value] if isinstance(value, str) else value)))
        return self

    def finish(self):
        return self.to_page("game").tap("Start play")


def in_progress(rules, preset, seed, players, wanted, habit=""):
    """The world of a game between bots, at the first question at which `wanted(world, step)`."""
    game, rng = game_named(rules), Random(seed)
    match = Match(game, game.begin(usual_setup(game, rng, players, game.preset(preset).settings)), seed=seed)
    while not wanted(match.world, match.waiting()[0].step):
        match.step_bots(dict.fromkeys(match.world.seats, habit))
    return match.world


def copy_ayla(gm, world):
    """Returns the taps that the map's places and pieces are allowed."""
    changed = {p: v for p, v in world.provinces.items() if v != Province(stands=garrison(world, p))}
    for owner in dict.fromkeys(province.owner for province in changed.values()):
        gm.tap(f"for {owner}")
        for place, province in changed.items():
            if province.owner == owner:
                gm.tap(f"@{place}", *(f"add {kind}" for kind in province.stands))
                gm.tap(*["add the outlaws"] * province.outlaws)
    for hung in world.hung.values():
        if world.provinces[hung.origin].owner == hung.owner:
            gm.tap(f"@{hung.origin}", "out hung")
        else:
            gm.tap("Brushes", f"for {hung.owner}", "brush hung", f"@{hung.origin}")
        gm.tap(f"@{hung.target}", *(f"add {kind}" for kind in hung.stands))
    if world.roads:
        gm.tap("Brushes", "brush road", *(f"@{road}" for road in world.roads))
    pieces = sum(len(force.stands) for force in [*changed.values(), *world.hung.values()])
    marks = sum(province.outlaws for province in changed.values())
    roads = len(world.roads) + 2 * bool(world.roads)
    return len(changed) + pieces + marks + roads + OFF_THE_LAND * len(world.hung)


def state_ayla(gm, world):
    for seat in world.in_play():
        realm = world.realms[seat]
        gm.to_page(seat).state(home=realm.home, rank=str(realm.rank), victories=realm.victories)
        gm.state(gold=realm.gold)
        if lairs := [place for place, province in world.provinces.items() if seat in province.sponsors]:
            gm.state(lairs=lairs)
    gm.to_page("game").state(turn=world.turn, phase=world.phase, first=world.first, unrest=str(world.unrest))
    if world.phase == "Movement":
        gm.state(mover=world.mover)


def gist_of_ayla(world):
    realms = {
        seat: realm.model_dump(include={"home", "ito", "rank", "victories", "gold", "out"})
        for seat, realm in world.realms.items()
        if not realm.out
    }
    provinces = {p: (v.owner, v.stands, v.outlaws, set(v.sponsors)) for p, v in world.provinces.items()}
    turn = world.turn, world.phase, world.first, world.mover, world.unrest
    return provinces, world.hung, set(world.roads), realms, turn


def _put_force(gm, world, force, *, typed=True):
    """Each piece goes on plain, and is then changed into what it is."""
    foot = force.infantry + len(force.all_of("infantry"))
    if typed and (foot or not force.pieces):
        gm.type(foot)
    for piece in force.pieces:
        now = Box.of(world.settings).plain(piece.kind)
        if piece.kind != "infantry":
            gm.tap(f"add {now.id}")
        state = "limbered" if piece.state == "unlimbering" else piece.state
        reports = [{"reports": n + 1} for n in range(piece.reports)]
        for change in [{"strength": piece.strength}, {"state": state}, *reports]:
            was, now = now, now._replace(**change)
            if was != now:
                gm.tap(f"make {was.id} {now.id}")


def copy_risk(gm, world):
    for owner in dict.fromkeys(land.owner or land.hq for land in world.lands.values()):
        gm.tap(f"for {owner}")
        for place, land in world.lands.items():
            if (land.owner or land.hq) == owner and (land.worth or land.hq or land.cities):
                _put_force(gm.tap(f"@{place}"), world, land, typed=bool(owner))
                gm.tap(*["add hq"] * bool(land.hq), *["add city"] * land.cities)
    for place, land in world.lands.items():
        if raiders := land.raiders:
            gm.tap("Brushes", f"for {raiders.owner}", "brush raiders", f"@{place}")
            _put_force(gm, world, raiders, typed=False)
            gm.tap(*["add fresh"] * (not raiders.established), *["add attacked"] * raiders.attacked)
    for gun in world.guns:
        gm.tap("Brushes", f"for {gun.owner}", "brush gun", f"@{gun.origin}", f"@{gun.target}")
        _put_force(gm, world, Force(pieces=[gun.piece]), typed=False)
    for lane, navies in world.navies.items():
        for navy in navies:
            (far,) = set(lane.split("|")) - {navy.port}
            gm.tap("Brushes", f"for {navy.owner}", "brush navy", f"@{navy.port}", f"@{far}").type(
                navy.infantry
            )
    for seat, ship in world.ships.items():
        _put_force(gm.tap("Brushes", f"for {seat}", "brush ship", f"@{ship.ocean}"), world, ship)
        gm.tap(*["add escaped"] * bool(ship.safe))
    lands = world.lands.values()
    fixtures = sum(bool(land.hq) + land.cities for land in lands)
    troops = sum(force.infantry + 2 * len(force.pieces) + force.reports for _, force in world.forces())
    navies = [navy for lane in world.navies.values() for navy in lane]
    others = [*navies, *world.guns, *world.ships, *(land for land in lands if land.raiders)]
    return len(lands) + fixtures + troops + (OFF_THE_LAND + 1) * len(others)


def state_risk(gm, world):
    settings = world.settings
    for seat in world.living:
        gm.to_page(seat)
        if settings.intelligence:
            gm.state(reports=world.confirmed.get(seat, 0), built=world.built.get(seat, 0))
        else:
            gm.state(cards=world.hands.get(seat, []))
    first = next(seat for seat in world.order if world.alive(seat))
    gm.to_page("game").state(turn=world.turn, mover=world.now.seat, phase=world.now.phase, first=first)
    if not settings.intelligence:
        gm.state(sets=world.sets_traded, discards=world.discards)


def _force(force):
    pieces = Counter((piece.kind, piece.strength, piece.reports, piece.state) for piece in force.pieces)
    return force.owner, force.infantry, pieces


def gist_of_risk(world):
    def raid(raiders):
        return raiders and (_force(raiders), raiders.established, raiders.attacked)

    return {
        "lands": {
            p: (_force(land), land.hq, land.cities, raid(land.raiders)) for p, land in world.lands.items()
        },
        "guns": Counter((gun.owner, gun.origin, gun.target, gun.piece.reports) for gun in world.guns),
        "navies": {
            (lane, n.owner, n.port, n.infantry) for lane, navies in world.navies.items() for n in navies
        },
        "ships": {seat: (_force(ship), ship.ocean, bool(ship.safe)) for seat, ship in world.ships.items()},
        "players": [
            (seat, world.confirmed.get(seat, 0), world.built.get(seat, 0), world.hands.get(seat, []))
            for seat in world.order
            if world.alive(seat)
        ],
        "turn": (world.turn, world.now.seat, world.now.phase, world.sets_traded, world.discards),
    }


def copy_concurrent(gm, world):
    for seat in world.playing:
        gm.tap(f"for {seat}")
        for place in world.held(seat):
            gm.tap(f"@{place}").type(world.units[place])
    return len(world.owner) + sum(world.units.values())


def state_concurrent(gm, world):
    for seat in world.playing:
        gm.to_page(seat).state(cards=world.hand(seat))
    gm.to_page("game").state(turn=world.turn, sets=world.sets_traded)


def gist_of_concurrent(world):
    hands = {seat: hand for seat, hand in world.hands.items() if hand}
    return world.owner, world.units, hands, world.sets_traded, set(world.out), world.turn, world.phase


def copy_aggression(gm, world):
    for seat in world.seats:
        gm.tap(f"for {seat}")
        for place, held in world.holdings.items():
            if held.owner == seat:
                gm.tap(f"@{place}").type(held.troops).tap(*["add struck"] * held.struck)
    return sum(1 + held.troops + held.struck for held in world.holdings.values())


def state_aggression(gm, world):
    gm.to_page("game").state(mover=world.mover, phase=world.phase, first=world.first, turn=world.turn)


def gist_of_aggression(world):
    reserves = world.reserves if world.phase == "deployment" else None
    return world.holdings, reserves, world.phase, world.first, world.mover, world.turn


WAYS = {
    "ayla": (copy_ayla, state_ayla, gist_of_ayla),
    "risk": (copy_risk, state_risk, gist_of_risk),
    "concurrent": (copy_concurrent, state_concurrent, gist_of_concurrent),
    "aggression": (copy_aggression, state_aggression, gist_of_aggression),
}
