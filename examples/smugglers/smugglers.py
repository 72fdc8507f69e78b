"""Smugglers: run kegs across an island by night, and inform on your friends."""

from referee import kit

REVENUE, KEG = "smugglers.revenue", "smugglers.keg"
KEG_ART = kit.art.solid("M7 2H17Q23 12 17 22H7Q1 12 7 2zM5.5 6.5H18.5V8H5.5zM5.5 16H18.5V17.5H5.5z")
RULES = kit.section(
    "A night",
    ("1", "Lots pick two places, and three kegs are landed at each."),
    ("2", "In secret, send your gang up to two borders away, and tip the Revenue off about any place."),
    ("3", "Where sides meet, each gang rolls a die, and the Revenue one for each tip. Highest wins."),
    ("4", "A winner, or a lone gang, takes every keg there that isn't stowed. After a tie nobody does."),
    ("5", "What the Revenue takes is gone, and each informer is paid two kegs, stowed."),
    ("6", "A gang that stayed put stows all it carries at dawn. After the last night, most kegs wins."),
)


class Settings(kit.Settings):
    nights: int = kit.setting(7, "Nights", "6", upfront=True, ge=1, le=20)


class Gang(kit.Model):
    at: str
    carried: int = 0
    stowed: int = 0


class Island(kit.BoardWorld):
    other_owners = {REVENUE: kit.Owner("The Revenue", "#1c2540", "eye")}
    settings: Settings
    gangs: dict[str, Gang]
    kegs: dict[str, int] = {}

    def reach(self, seat: str) -> list[str]:
        away = kit.steps_from(self.gangs[seat].at, self.board.neighbours)
        return [place for place, borders in away.items() if borders <= 2]


class Order(kit.Model):
    to: str
    tip: str = ""


class Landing(kit.DrawCards[Island]):
    def ask(self, world: Island) -> kit.Draw:
        places = {place: world.board.called(place) for place in world.board.at}
        return kit.Draw(kit.GM, "landing places", places, min(2, len(places)), "landing")

    def carry_out(self, world: Island, cards: list[str], say: kit.Say) -> kit.Steps[Island]:
        for place in cards:
            world.kegs[place] = world.kegs.get(place, 0) + 3
        where = kit.listed(map(world.board.called, cards))
        say(f"Night {world.turn}: kegs land at {where}.", rule="1", event=kit.TurnBegan())
        return [Orders()]


class Orders(kit.Sealed[Island, Order]):
    def if_absent(self, world: Island, key: str) -> Order:
        return Order(to=world.gangs[key].at)

    def check_answer(self, world: Island, key: str, answer: Order) -> None:
        if answer.to not in world.reach(key) or answer.tip not in ("", *world.board.at):
            raise kit.RuleError("2", "Go at most two borders, and name only places on the island.")

    def carry_out(self, world: Island, answers: kit.Answers[Order], say: kit.Say) -> kit.Steps[Island]:
        stayed = [seat for seat, order in answers.items() if order.to == world.gangs[seat].at]
        for seat, order in answers.items():
            world.gangs[seat].at = order.to
            went = "lies low in" if seat in stayed else "goes to"
            tip = f", and informs on {world.board.called(order.tip)}" if order.tip else ""
            say(f"{world.name(seat)} {went} {world.board.called(order.to)}{tip}.", rule="2", seats=[seat])
        meetings: kit.Steps[Island] = []
        for place in dict.fromkeys(order.to for order in answers.values()):
            gangs = [seat for seat, order in answers.items() if order.to == place]
            informers = [seat for seat, order in answers.items() if order.tip == place]
            meetings.append(Meeting(place=place, gangs=gangs, informers=informers))
        return [*meetings, Dawn(stayed=stayed)]


class Meeting(kit.RollDice[Island]):
    place: str
    gangs: list[str]
    informers: list[str]

    def applies(self, world: Island) -> bool:
        return len(self.gangs) + len(self.informers) > 1

    def instead(self, world: Island, say: kit.Say) -> kit.Steps[Island]:
        if kegs := world.kegs.pop(self.place, 0):
            world.gangs[self.gangs[0]].carried += kegs
            say(f"{world.name(self.gangs[0])} loads {kegs} kegs, unseen.", rule="4", seats=self.gangs)
        return []

    def ask(self, world: Island) -> kit.Roll:
        dice = dict.fromkeys(self.gangs, 1) | {REVENUE: len(self.informers)}
        pools = [kit.Pool(s, world.name(s), kit.D6, n, f"{self.place}/{s}") for s, n in dice.items() if n]
        return kit.Roll(kit.GM, f"scuffle in {world.board.called(self.place)}", pools)

    def carry_out(self, world: Island, rolled: kit.Rolled, say: kit.Say) -> kit.Steps[Island]:
        best = {throw.owner: max(throw.faces) for throw in rolled.throws}
        winner, *tied = [side for side, face in best.items() if face == max(best.values())]
        where = world.board.called(self.place)
        if tied:
            say(f"All scatter in {where}, and nothing is taken.", rule="4", dice=rolled)
            return []
        haul = world.kegs.pop(self.place, 0)
        for seat in self.gangs:
            haul += world.gangs[seat].carried
            world.gangs[seat].carried = 0
        won = kit.BattleEnded(place=self.place, winner=winner, losers=[s for s in best if s != winner])
        told = f"{world.name(winner)} wins in {where}, and leaves with {kit.counted(haul, 'keg')}."
        say(told, rule="3", dice=rolled, event=won, seats=self.gangs, places=[self.place])
        if winner != REVENUE:
            world.gangs[winner].carried = haul
            return []
        for seat in self.informers:
            world.gangs[seat].stowed += 2
            say(f"{world.name(seat)} is paid two kegs for the tip.", rule="5", seats=[seat])
        return []


class Dawn(kit.Automatic[Island]):
    stayed: list[str]

    def run(self, world: Island, say: kit.Say) -> kit.Steps[Island]:
        for seat, gang in world.gangs.items():
            if seat in self.stayed and gang.carried:
                say(f"{world.name(seat)} stows {gang.carried} kegs.", rule="6", seats=[seat])
                gang.stowed += gang.carried
                gang.carried = 0
        if world.turn < world.settings.nights:
            world.turn += 1
            return [Landing()]
        kegs = {seat: gang.carried + gang.stowed for seat, gang in world.gangs.items()}
        world.winners = [seat for seat in kegs if kegs[seat] == max(kegs.values())]
        names = kit.listed(map(world.name, world.winners))
        say(f"Most kegs: {names}.", depth="headline", rule="6", event=kit.Won(winners=world.winners))
        return []


class Plan(kit.DraftModel):
    to: str = ""
    tip: str = ""


@Orders.add_form
def orders_form(step: Orders, world: Island, page: kit.Page[Order, Plan]) -> kit.Form:
    seat, plan, board = page.key, page.draft, world.board
    if plan.to not in world.reach(seat):
        places = kit.pick_place(board, world.reach(seat), page.sets("to"))
        return kit.Form("Where to tonight? Stay put to stow your kegs.", rule="2 6", places=places)
    tip = board.called(plan.tip) if plan.tip else "Nowhere"
    rows: list[kit.Block] = [kit.Row("Your gang", board.called(plan.to)), kit.Row("Your tip", tip)]
    lock = page.submit("Lock in", Order(to=plan.to, tip=plan.tip), icon="lock", tone="primary")
    form = kit.Form("Tap a place to inform on.", rows, [kit.button("Start again", page.start_over()), lock])
    form.places, form.chosen = kit.pick_place(board, board.at, page.sets("tip")), [plan.to]
    return form


def view(world: Island, seat: str | None, look: kit.Draft) -> kit.View:
    spots = {place: kit.Spot() for place in world.board.at}
    for place, kegs in world.kegs.items():
        spots[place].tokens.append(kit.Token(kit.NEUTRAL, str(kegs), KEG))
    for owner, gang in world.gangs.items():
        spots[gang.at].tokens.append(kit.Token(owner, str(gang.carried), KEG))
    rows: list[kit.Block] = [kit.Row(world.name(s), str(g.stowed), owner=s) for s, g in world.gangs.items()]
    headline = f"Night {world.turn} of {world.settings.nights}"
    return kit.View(headline, kit.Scene(spots), panels=[kit.Group("Kegs stowed", rows)])


def start(setup: kit.Setup) -> tuple[Island, kit.Steps[Island]]:
    assert setup.board is not None
    places = list(setup.board.at)
    gangs = {player.seat: Gang(at=places[n % len(places)]) for n, player in enumerate(setup.players)}
    world = Island(players=setup.players, settings=setup.settings, board=setup.board, gangs=gangs, turn=1)
    return world, [Landing()]


GAME = kit.Game(
    name="smugglers",
    title="Smugglers",
    blurb="Run kegs across an island by night, and inform on your friends.",
    icon=KEG,
    icons={KEG: KEG_ART},
    world=Island,
    start=start,
    view=view,
    turn_word="Night",
    players=range(2, 7),
    usual_players=4,
    presets={"week": kit.Preset("A week of nights", "About ten minutes.", Settings())},
    rules=RULES,
    board=lambda settings, rng: kit.generate_board(9, rng),
    totals=lambda world: {seat: {"Kegs": g.carried + g.stowed} for seat, g in world.gangs.items()},
)
