import io
from contextlib import closing
from random import Random

import pytest

from referee import kit
from referee.club.dice import FAVOURITES, TABLES, library
from referee.club.transfer import export_campaigns, import_archive
from referee.drawing.dice import draw_die
from referee.engine.blocks import Dice, Field, Row, walk
from referee.engine.errors import Refusal, StaleError
from referee.engine.world import GM
from referee.games.registry import GAMES, as_if_installed
from referee.games.tray.game import PLAIN_DICE
from referee.kit.dice_tables import BorrowTables
from referee.kit.handful import Favourite, Handful
from referee.kit.table_text import read_pasted
from referee.table import side_rolls, switches, taps
from referee.table.opening import open_tool
from referee.table.table import Table
from referee.table.tray_form import form_in_tray, tap_in_tray
from tests.support.positions import bot_move, start

COMBAT = read_pasted("Combat\nd6\tEven\tDouble\n1-4\tHold\tRetreat\n5-6\tRetreat\tzebra").table()


class Tray:
    def __init__(self, table, game):
        self.table, self.game = table, game

    @property
    def form(self):
        return form_in_tray(self.table, self.game, library(self.table.club))[1]

    @property
    def dice(self):
        return next(block.value for block in walk(self.form.blocks) if isinstance(block, Field))

    def tap(self, *keys, **fields):
        kept = library(self.table.club)
        for key in keys:
            tap_in_tray(
                self.table, self.game, kept, form_in_tray(self.table, self.game, kept)[0], key, fields
            )

    def said(self, viewer=GM):
        return self.table.log(self.game, viewer)[0].lines[-1]


@pytest.fixture
def tray(table):
    return Tray(table, open_tool(table, PLAIN_DICE))


@pytest.fixture
def in_game(table):
    return Tray(table, start(table, "ayla"))


def press(table, game, seat, *keys, **fields):
    for key in keys:
        taps.tap(table, game, seat, table.screen(game, seat).in_hand.id, key, fields)


@pytest.mark.parametrize(
    ("keys", "built"),
    [
        (["Die/d6", "Die/d6", "Die/d4", "Modifier/−"], "2d6+1d4-1"),
        (["Die/d6", "d6/+5", "d6/−", "d6/−", "Keep/Highest", "Dice kept/+", "Dice kept/+"], "4d6kh3"),
        (["Die/d20", "Die/d20", "Keep/Lowest"], "2d20kl1"),
        (["Die/d6", "d6/+5", "Count/At least"], "6d6>=4"),
        (["Die/d10", "Count/At most", "A success is at most/−"], "1d10<=5"),
        (["Die/d66", "Die/d666", "Die/d100", "Die/dAv", "Subtract"], "1d66+1d666+1d100-1dAv"),
        (["Die/Blast", "Die/Blast", "Die/d8", "d8/−"], "2d{0,0,1,2}"),
    ],
)
def test_every_kind_of_expression_is_built_by_tapping(table, tray, keys, built):
    FAVOURITES.keep(table.club, Favourite(name="Blast", dice="d{0,0,1,2}"))
    tray.tap(*keys, "Roll")
    said = (
        built.replace("d{0,0,1,2}", " Blast").replace("kh", " keep highest ").replace("kl", " keep lowest ")
    )
    assert tray.said().text.startswith(f"{said} comes to") and tray.dice == built
    tray.tap("Die/d12")
    assert tray.dice == "1d12"


def test_dice_that_are_refused_stay_typed(tray):
    with pytest.raises(Refusal, match="keep 3 of 2"):
        tray.tap("Roll", dice="2d6kh3")
    assert tray.dice == "2d6kh3"


def test_real_dice_are_typed_in_and_a_face_of_0_is_drawn(table, tray):
    switches.use_table_dice(table, tray.game, True)
    tray.tap("Roll", dice="2d{0,0,1,2}+d%")
    press(table, tray.game, GM, "/Each die", "Face/0")
    shown = next(
        block for block in table.screen(tray.game, GM).in_hand.form.blocks if isinstance(block, Dice)
    )
    die, (zero, blank) = shown.throws[0].die, shown.throws[0].faces
    assert ">0<" in draw_die(die, zero, GM).body and "<text" not in draw_die(die, blank, GM).body
    press(table, tray.game, GM, "Enter", run="2 70 3")
    assert tray.said().text == "2d{0,0,1,2}+1d100 comes to 75."


def test_a_favourite_rolls_at_one_tap_and_a_table_shows_its_chances(table, tray):
    FAVOURITES.keep(table.club, Favourite(name="Volley", dice="10d6>=4"))
    TABLES.keep(table.club, COMBAT)
    tray.tap("Favourites/Volley")
    assert tray.said().text.startswith("Volley (10d6>=4) comes to")
    tray.tap("/Tables", "Column/Double", "Modifier/+")
    rows = [(block.label, block.value) for block in tray.form.blocks if isinstance(block, Row)]
    assert rows[1:] == [("1–4: Retreat", "50%"), ("5–6: zebra", "50%")]
    tray.tap("Roll")
    (face,) = tray.said().dice[0].faces
    assert tray.said().text == f"Combat, Double, rolled {face} +1: {'zebra' if face > 3 else 'Retreat'}"


@pytest.mark.parametrize("rules", GAMES)
def test_a_roll_inside_a_game_leaves_the_game_and_its_undo_as_they_were(table, rules):
    tray = Tray(table, start(table, rules))
    bot_move(table, tray.game, Random(1))

    def standing():
        screen = table.screen(tray.game, GM)
        return table.position(tray.game).state.dump(), screen.undo, screen.in_hand and screen.in_hand.id

    before = standing()
    tray.tap("Roll", dice="2d6+1")
    assert tray.said(None).text.startswith("The GM rolls. 2d6+1 comes to") and standing() == before
    table.undo(tray.game, GM, before[1][0])
    assert [logged.undone for logged in side_rolls.side_rolls(table, tray.game)] == [False]


def test_f10_a_secret_roll_reaches_only_the_gm_and_whoever_rolls(table, in_game):
    TABLES.keep(table.club, COMBAT.model_copy(update={"name": "zebra"}))
    game = in_game.game

    def seen_by(viewer):
        return "zebra" in repr((table.screen(game, viewer), table.log(game, viewer)))

    in_game.tap("/Tables", "Who rolls/In secret", "Roll")
    assert [viewer for viewer in (GM, "red", "blue", None) if seen_by(viewer)] == [GM]
    in_game.tap("Who rolls/Anna", "Roll")
    assert not seen_by("blue") and not seen_by(None)
    press(table, game, "red", "Roll")
    assert in_game.said("red").text.startswith("Anna rolls in secret.")
    side_rolls.strike_roll(table, game, side_rolls.side_rolls(table, game)[0].number)
    assert [logged.undone for logged in side_rolls.side_rolls(table, game)] == [True, False]
    assert [viewer for viewer in (GM, "red", "blue", None) if seen_by(viewer)] == [GM, "red"]


def test_a_player_who_is_asked_rolls_once_and_is_back_at_their_own_form(table, in_game):
    game = in_game.game
    own = table.screen(game, "red").in_hand.id
    in_game.tap("Who rolls/Anna", "Who rolls/Ben", "Roll", dice="3d6")
    table.forget()
    asked = table.screen(game, "red")
    assert asked.in_hand.form.prompt == "The GM asks for a roll: 3d6." and asked.offers[0].id == own
    with pytest.raises(StaleError):
        taps.tap(table, game, "blue", asked.in_hand.id, "Roll")
    taps.tap(table, game, "red", asked.in_hand.id, "Roll")
    with pytest.raises(StaleError):
        taps.tap(table, game, "red", asked.in_hand.id, "Roll")
    result = table.screen(game, "red").in_hand.form
    assert result.prompt == in_game.said(None).text and result.blocks == [Dice(in_game.said(None).dice)]
    press(table, game, "red", "Back to the game")
    assert table.screen(game, "red").in_hand.id == own
    press(table, game, "blue", "/I rolled real dice")
    press(table, game, "blue", "/Each die", "Enter", run="126")
    assert in_game.said(None).text == "Ben rolls. 3d6 comes to 9."
    assert len(side_rolls.side_rolls(table, game)) == 2 and not side_rolls.waiting_rolls(table, game)


def test_the_gm_rolls_for_a_player_or_calls_it_off_and_types_real_dice(table, in_game):
    game = in_game.game
    side_rolls.order_roll(table, game, Handful(dice="d20"), ["red", "blue"])
    anna, ben = side_rolls.waiting_rolls(table, game)
    side_rolls.answer_roll(table, game, GM, anna.id, {"by": "app"})
    side_rolls.call_off_roll(table, game, ben.id)
    assert "no longer asks Ben" in in_game.said("blue").text
    in_game.tap("Real dice", dice="d20")
    press(table, game, GM, "Face/17")
    assert in_game.said(None).text == "The GM rolls. 1d20 comes to 17."
    assert not side_rolls.waiting_rolls(table, game)


@pytest.mark.parametrize("which", ["tray", "in_game"])
def test_f21_a_second_tap_on_one_screen_rolls_nothing(table, which, request):
    game = request.getfixturevalue(which).game
    form_id, _ = form_in_tray(table, game, library(table.club))
    tap_in_tray(table, game, library(table.club), form_id, "Roll")
    with pytest.raises(StaleError):
        tap_in_tray(table, game, library(table.club), form_id, "Roll")
    assert table.row(game).entries == 2


def test_the_library_and_rolls_travel_in_an_archive_and_nothing_of_ours_is_replaced(table, in_game, tmp_path):
    TABLES.keep(table.club, COMBAT)
    FAVOURITES.keep(table.club, Favourite(name="Fate", dice="4d{-1,0,1}"))
    in_game.tap("Favourites/Fate", "Who rolls/Anna", "Roll")
    file = io.BytesIO()
    export_campaigns(table, [table.row(in_game.game).campaign], file)
    with closing(Table(tmp_path / "other")) as other:
        FAVOURITES.keep(other.club, Favourite(name="fate", dice="d6"))
        for _ in range(2):
            import_archive(other, io.BytesIO(file.getvalue()))
        kept = library(other.club)
        assert kept.tables == [COMBAT]
        assert [one.name for one in kept.favourites] == ["fate", "Fate (imported)"]
        assert len(side_rolls.waiting_rolls(other, other.games()[0].id)) == 1
        with pytest.raises(Refusal, match="already"):
            FAVOURITES.keep(other.club, Favourite(name="FATE", dice="d8"))


class Borrow(BorrowTables[kit.World]):
    def carry_out(self, world, answer, say):
        return [Fight(table=answer[0])]


class Fight(kit.RollDice[kit.World]):
    table: kit.DiceTable

    def ask(self, world):
        return self.table.roll(GM, "fight")

    def carry_out(self, world, rolled, say):
        self.table.tell(say, rolled, column=1)
        world.winners = []
        return []


def test_a_game_from_outside_borrows_the_clubs_tables_and_has_the_tray(table):
    TABLES.keep(table.club, COMBAT)
    outside = kit.Game(
        name="borrowers",
        title="Borrowers",
        blurb="",
        icon="dice",
        world=kit.World,
        players=range(2, 3),
        usual_players=2,
        start=lambda setup: (kit.World(players=setup.players), [Borrow()]),
        view=lambda world, seat, look: kit.View("Borrowing"),
    )
    with as_if_installed(outside):
        tray = Tray(table, start(table, "borrowers"))
        assert tray.said().text.startswith("Combat, Double, rolled")
        tray.tap("Who rolls/Anna", "Roll")
        press(table, tray.game, "red", "Roll")
        assert tray.said().text.startswith("Anna rolls. 1d6")


@pytest.mark.parametrize("where", ["tray", "in_game"])
def test_real_dice_are_entered_as_their_total_and_no_face_is_made_up(where, table, request):
    tray = request.getfixturevalue(where)
    switches.use_table_dice(table, tray.game, True)
    tray.tap("Roll", dice="4d6kh3+1d4+2")
    press(table, tray.game, GM, "Total/15")
    told = tray.said()
    assert told.text.endswith("comes to 17.") and told.why.startswith("15 + 2 = 17.")
    assert [(throw.source, throw.faces) for throw in told.dice] == [("result", [])] * 2
