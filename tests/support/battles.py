"""A battle between two players in each map game, at a real table."""

from referee.engine.asks import Roll
from referee.engine.narration import Say
from referee.engine.world import GM
from referee.games.ayla.rules.melee import Exchange, join_battle
from referee.games.ayla.rules.movement import March
from referee.games.ayla.rules.roster import AUTHORS
from referee.games.ayla.rules.turn import NewTurn, give_home
from referee.games.concurrent.rules.fighting import Fighting
from referee.games.concurrent.rules.rounds import NewRound
from referee.games.concurrent.world import Column
from referee.games.risk.rules.attacks import Attack
from referee.games.risk.rules.turn import rest_of_turn
from referee.table import taps
from tests.games.risk.helpers import play
from tests.support.positions import arrange, start


def melee(world):
    give_home(world, "red", "Ito", Say())
    give_home(world, "blue", "Ayla", Say())
    world.turn, world.provinces["Ashkar"].owner = 1, "blue"
    world.replace("Ashkar", AUTHORS.read("5 HC"))
    join_battle(world, "red", "Ito", "Ashkar", AUTHORS.read("5 MI"))
    return [Exchange(place="Ashkar"), March(seat="red"), NewTurn()]


def invasion(world):
    world.put("Ural", "red", 1)
    world.put("China", "blue", 30)
    world.columns = [Column(owner="red", origin="Ural", target="China", units=30)]
    world.turn, world.all_at_once = 1, False
    return [Fighting(), NewRound()]


def attack_from(origin, **position):
    def change(world):
        laid_out = play(**position).world
        for name in ("lands", "now", "turn", "last_id"):
            setattr(world, name, getattr(laid_out, name))
        opening = Attack(origin=origin, target="China").carry_out(world, Say())
        return [*opening, *rest_of_turn(world.settings, "battle")]

    return change


BATTLES = {
    "melee": ("ayla", melee),
    "invasion": ("concurrent", invasion),
    "attack": ("risk", attack_from("Ural", Ural="red 9", China="blue 20")),
    "raid": (
        "risk",
        attack_from("China", Ural="blue 1", China="red 9", raiders={"China": "blue 4 cavalry"}),
    ),
}


class Battle:
    """At a real table with real dice, after the first exchange."""

    def __init__(self, table, name):
        rules, change = BATTLES[name]
        self.table, self.game = table, start(table, rules, table_dice=True)
        arrange(table, self.game, change)
        if name == "invasion":
            self.tap(GM, "Roll once")
        assert self.exchange()

    def tap(self, viewer, key):
        taps.tap(self.table, self.game, viewer, self.table.screen(self.game, viewer).in_hand.id, key)

    def keys(self, viewer):
        hand = self.table.screen(self.game, viewer).in_hand
        return [button.key for button in hand.form.buttons()] if hand else []

    def exchange(self):
        """If dice are awaited, the attacker rolls badly and loses a little."""
        with self.table.sitting(self.game) as sitting:
            question = sitting.questions()[0]
            if not isinstance(question.ask, Roll):
                return False
            attack, defence = question.ask.pools
            faces = [1] * attack.count + [6] * defence.count
            if attack.scores:
                faces = [10] * (attack.count + defence.count - 1) + [1]
            self.table.submit(self.game, GM, sitting.ask_id(question), {"by": "table", "faces": faces})
        return True

    def exchanges(self):
        """How many are rolled before anybody must tap again."""
        return len(list(iter(self.exchange, False)))
