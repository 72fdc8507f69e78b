"""The painting itself, in every game that has one: its tools, its secrets, and bad input."""

import logging
from random import Random

import pytest

from referee.club.branching import branch
from referee.engine.errors import Refusal, RuleError, StaleError
from referee.engine.world import GM
from referee.games.registry import all_games
from referee.history.replay import Replay
from referee.kit.testing.forms import check_screen
from referee.phones.regions import regions
from tests.kit.painting.helpers import Painter
from tests.support.games import twin
from tests.support.positions import arrange, bot_move, start
from tests.support.stories import story_of
from tests.support.wooden import tick_all, told

GAMES = [game for game in all_games() if game.from_position]
EVERY_GAME = pytest.mark.parametrize("rules", [game.name for game in GAMES])
HC, PIKES = "add heavy cavalry", "add pikes"
CAVALRY, CANNON, GENERAL = "add cavalry 5 0 ready", "add cannon 10 0 ready", "add general 1 0 ready"


@pytest.fixture(autouse=True)
def no_fault_is_logged(caplog):
    yield
    assert not [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]


def ayla(table, **options):
    return Painter(table, "ayla", **options).tap("@Ayla", HC, "for blue", "@Ito", PIKES)


def risk(table, players=2, **options):
    return Painter(table, "risk", players, **options).tap("@Peru", "3", "for blue", "@China", "4")


def concurrent(table, **options):
    return Painter(table, "concurrent", **options).tap("@Peru", "3", "for blue", "@China", "4")


def shown(gm, place):
    spot = gm.form.scene.spots[place]
    return spot.owner, [(token.text, token.icon) for token in spot.tokens]


def test_every_game_with_a_map_offers_it_and_another_says_that_it_does_not(table):
    assert [game for game in all_games() if game.board and not game.scenarios] == GAMES
    with pytest.raises(Refusal, match="Terrain selection can't be started from a position"):
        start(table, "terrain", from_position=True)


@EVERY_GAME
def test_meanwhile_the_board_is_bare_and_the_phones_say_what_the_gm_is_doing(rules, table):
    gm = Painter(table, rules, modes=["phone", "computer"])
    gm.tap(f"@{next(iter(gm.world.board.at))}")
    for viewer in ("red", None):
        screen = table.screen(gm.game, viewer)
        assert not any(spot.tokens for spot in screen.scene.spots.values())
        assert "The GM is copying the position" in "".join(regions(screen, "/seat/key").values())
    assert not table.screen(gm.game, GM).errands
    with pytest.raises(Refusal, match="for somebody else"):
        table.submit(gm.game, "red", table.screen(gm.game, GM).in_hand.id, {})


def test_a_brush_paints_an_owner_or_a_piece_at_one_tap_each(table):
    gm = Painter(table, "ayla").tap("Brushes", "@Ayla", "@Hume", "for blue", "@Ito")
    gm.tap("brush 1 heavy cavalry", "@Ayla", "@Ayla", "@Ito", "@Kesh")
    assert shown(gm, "Ayla") == ("red", [("2", "heavy-cavalry")])
    assert shown(gm, "Ito") == shown(gm, "Kesh") == ("blue", [("", "heavy-cavalry")])
    assert "Anna: 2 provinces 2 heavy cavalry" in gm.words and "Not painted: 44 provinces" in gm.words
    gm.tap("brush land", "@Ayla")
    assert shown(gm, "Ayla") == ("blue", [("2", "heavy-cavalry")])
    assert gm.form.press("brush land").selected and not gm.form.press("@Ayla").counts


def test_totals_leave_out_land_that_outlaws_hold_or_that_nothing_can(table):
    words = ayla(table).tap("@Hume", HC, "add the outlaws").words
    assert "Ben: 1 province 1 pike" in words and "Outlaws: 1 province 1 heavy cavalry" in words
    assert "Ben: 1 territory 4 infantry and 1 HQ" in risk(table).tap("@Ural", "0", "add hq").words


def test_the_table_stays_in_step_through_an_undo_and_a_second_start(table):
    gm = ayla(table, table_dice=True).finish()
    table.undo(gm.game, GM, table.screen(gm.game, GM).undo[0])
    assert table.screen(gm.game, GM).todo is None
    gm.tap("The map", "@Ayla", PIKES).finish()
    assert table.screen(gm.game, GM).todo.left == []


def test_an_undo_back_to_the_painting_keeps_the_lines_of_places_that_are_not_repainted(table):
    gm = ayla(table, table_dice=True).finish()
    arrange(table, gm.game, lambda world: world.replace("Ayla", []))
    tick_all(table, gm.game)
    for _ in range(2):
        table.undo(gm.game, GM, table.screen(gm.game, GM).undo[0])
    gm.finish()
    assert told(table, gm.game) == ["red: Ayla: 1 heavy cavalry and a marker. Put on 1 heavy cavalry"]


def test_take_back_only_turns_the_page_to_a_change_that_is_out_of_sight(table):
    gm = ayla(table).to_page("red").state(gold=135).to_page("blue").tap("Take back")
    assert "Anna" in gm.form.prompt
    realm = gm.finish().world.realms["red"]
    assert realm.gold == 135 + realm.income


def test_choosing_a_painted_place_again_leaves_its_owner_until_it_is_given_away(table):
    gm = ayla(table).tap("@Ayla")
    assert shown(gm, "Ayla")[0] == "red"
    assert shown(gm.tap("give"), "Ayla") == ("blue", [("", "heavy-cavalry")])
    with pytest.raises(Refusal, match="First tap a province"):
        gm.tap("for red", HC)


def test_the_eraser_restores_a_garrison_and_every_stroke_can_be_taken_back(table):
    gm, scenes = Painter(table, "ayla"), []
    strokes = [["@Ayla"], [HC], [HC], ["less heavy cavalry"], ["out hung", "@Hume"], [HC]]
    strokes += [["Brushes", "brush road", "@Ayla|Hume"], ["brush eraser", "@Ayla|Hume"], ["@Ayla"]]
    for stroke in strokes:
        scenes.append(gm.form.scene)
        gm.tap(*stroke)
    assert gm.form.scene == scenes[0] and scenes[-2].roads and scenes[-2].on_borders
    for scene in reversed(scenes):
        assert gm.tap("Take back").form.scene == scene
    with pytest.raises(Refusal, match="nothing more to take back"):
        gm.tap("Take back")


def test_a_number_is_typed_afresh_in_each_place_and_one_too_large_is_refused(table):
    gm = Painter(table, "concurrent").tap("@Peru")
    assert gm.form.scene.spots["Peru"].tokens[0].faint
    gm.type(12).tap("@Brazil").type(7).tap("@Peru").type(9999)
    with pytest.raises(Refusal, match="more than 9,999"):
        gm.type(1)
    assert (shown(gm, "Peru"), shown(gm, "Brazil")) == (("red", [("9999", "")]), ("red", [("7", "")]))
    assert shown(gm.tap("Take back"), "Peru") == ("red", [("999", "")])


def test_the_painting_outlives_a_restart_and_comes_back_when_the_start_is_undone(table):
    gm = ayla(table).to_page("red").state(gold=135).to_page("game").state(turn=7)
    before = gm.form
    with twin(table) as restarted:
        assert restarted.screen(gm.game, GM).in_hand.form == before
    stale = table.screen(gm.game, GM).in_hand.id
    gm.tap("Start play")
    with pytest.raises(StaleError):
        table.submit(gm.game, GM, stale, before.press("Start play").answer)
    entry, label = table.screen(gm.game, GM).undo
    assert (entry, label) == (2, "The game is taken up from the table, in turn 7")
    table.undo(gm.game, GM, entry)
    assert (gm.form.scene, gm.form.actions[-1]) == (before.scene, before.actions[-1])
    assert not any(province.stands for province in gm.world.provinces.values())
    assert gm.tap("The map", "@Hume").finish().world.provinces["Hume"].owner == "blue"


def with_outlaws(table, **options):
    return ayla(table, **options).tap("@Hume", HC, "add the outlaws")


SECRETS = {
    "ayla": (ayla, {}, {"gold": 135}, {"gold": 8}),
    "sponsors": (with_outlaws, {}, {"gold": 5, "lairs": ["Hume"]}, {"gold": 5}),
    "risk": (risk, {"preset": "classic"}, {"cards": ["Peru", "wild|1"]}, {"cards": ["Ural", "Siam"]}),
    "concurrent": (concurrent, {}, {"cards": ["Peru", "Japan"]}, {"cards": ["Ural", "Siam"]}),
}


@pytest.mark.parametrize("rules", SECRETS)
def test_f10_a_secret_shows_only_while_it_is_open_and_then_only_to_its_owner(rules, table):
    paint, options, *secrets = SECRETS[rules]
    gm, seen, owners = paint(table, table_dice=True, **options), [], []
    for secret in secrets:
        with twin(table) as gm.table:
            elsewhere = gm.to_page("red").state(**secret).table.screen(gm.game, GM)
            form = gm.to_page("blue").to_page("red").form
            console = [(b.label, b.detail, b.selected) for b in form.buttons()], gm.words, elsewhere
            gm.finish()
            screens = [gm.table.screen(gm.game, viewer) for viewer in (None, "blue", GM)]
            logs = [[h.lines for h in gm.table.log(gm.game, viewer)] for viewer in (None, "blue", GM)]
            seen.append((console, [regions(screen, "/key") for screen in screens[:2]], screens[2].undo, logs))
            owners.append(gm.table.screen(gm.game, "red").panels)
    assert seen[0] == seen[1]
    assert owners[0] != owners[1]


HUNG_BOTH_WAYS = ["@Ayla", "out hung", "@Hume", HC, "for blue", "@Hume", "out hung", "@Ayla", HC]
IMPOSSIBLE = [
    (ayla, ["@Ito", "erase"], "Y19", "At least two players need a province"),
    (ayla, ["@Hume", "add the outlaws"], "Y22", "Hume: the outlaws have no stands"),
    (ayla, [*[HC] * 12], "17", "Ito: 13 stands, where the limit is 5"),
    (ayla, HUNG_BOTH_WAYS, "Y7", "Ayla–Hume: only one force"),
    (ayla, ["@Kesh"], "7", "Choose Ben's home kingdom"),
    (ayla, ["next red", "home Ito"], "7", "Ito can't be home to both Anna and Ben"),
    (ayla, ["next red", "page game", "0"], "", "The first turn is turn 1"),
    (risk, [GENERAL, "@Siam", GENERAL], "56", "Ben can have only one general.* China and Siam"),
    (risk, ["add hq", "@Siam", "add hq"], "V67", "Ben can have only one HQ"),
    (risk, ["for neutral", "@Siam", "add hq"], "1", "Siam: only a player has an HQ"),
    (risk, ["for ", "@Siam", "2"], "V49", "Siam: those troops need an owner"),
    (risk, ["Brushes", "brush raiders", "@China", CAVALRY], "13", "China: raiders stand in land that"),
    (risk, ["@China", *"9999", CANNON], "", "China: one place holds 9,999 at most"),
    (concurrent, ["@Siam", "0"], "6", "Siam: a country holds at least 1 unit"),
]


@pytest.mark.parametrize(("paint", "keys", "rule", "words"), IMPOSSIBLE, ids=[c[3] for c in IMPOSSIBLE])
def test_an_impossible_position_is_explained_and_nothing_is_lost(paint, keys, rule, words, table):
    gm = paint(table).tap(*keys).to_page("game")
    before = gm.form
    answer = before.actions[-1].answer
    for send in (gm.finish, lambda: table.submit(gm.game, GM, table.screen(gm.game, GM).in_hand.id, answer)):
        with pytest.raises(RuleError, match=words) as refused:
            send()
        assert refused.value.rule == rule
    assert str(refused.value) in gm.words
    assert gm.form == before and table.row(gm.game).entries == 1


def test_show_goes_to_the_fault_where_it_can_be_mended(table):
    gm = ayla(table).tap("@Hume", "add the outlaws", "@Kesh").to_page("game")
    gm.tap(next(button.key for button in gm.form.buttons() if button.label == "Show"))
    assert gm.form.chosen == ["Hume"] and "the outlaws have no stands" in gm.words
    gm.tap(HC).to_page("game").tap("show blue/home", "home Ito").finish()
    assert gm.world.provinces["Hume"].holder == "outlaws" and gm.world.realms["blue"].ito


UNUSUAL = [
    (ayla, {}, [HC] * 5, "Ito: 6 stands, where the limit is 5"),
    (ayla, {}, ["next red", "open rank", "rank 2"], "Anna has 0 victories, and Warlord takes 5"),
    (ayla, {}, [], "Anna's gold: not entered"),
    (ayla, {"players": 3}, [], "Cleo has no province, and so is out"),
    (ayla, {}, ["next red", "page game", "4", "1"], "make turn 40 the last"),
    (
        risk,
        {},
        [],
        "Not painted, and so empty: Alaska, Alberta, Central America",
    ),
    (risk, {}, [], "Anna has no HQ"),
    (concurrent, {}, ["@Siam"], "Ben already holds the 2 that win"),
]


@pytest.mark.parametrize(("paint", "options", "keys", "words"), UNUSUAL, ids=[case[3] for case in UNUSUAL])
def test_what_is_only_unusual_gets_a_warning_and_is_played(paint, options, keys, words, table):
    gm = paint(table, **options).tap(*keys).to_page("game")
    assert words in gm.words and "warning" in gm.form.press("Start play").detail
    gm.finish()
    assert all(bot_move(table, gm.game, Random(1)) for _ in range(2))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ({"stacks": [{"place": "Atlantis", "owner": "red"}]}, "no place for them"),
        ({"stacks": [{"layer": "hung", "place": "Ayla", "towards": "Ito", "owner": "red"}]}, "no place"),
        ({"stacks": [{"place": "Ayla", "owner": "pink"}]}, "Ayla: that owner is not in this game"),
        ({"stacks": [{"place": "Ayla", "owner": "red", "counts": {"tank": 1}}]}, "Ayla: .* no such piece"),
        ({"stacks": [{"place": "Ayla", "owner": "red", "counts": {"pikes": -1}}]}, "not in the right form"),
        ({"stacks": [{"place": "Ayla", "owner": "red"}, {"place": "Ayla", "owner": "blue"}]}, "twice"),
        ({"facts": {"unrest": "7"}}, "doesn't offer"),
        ({"facts": {"turn": ["7"]}}, "doesn't offer"),
        ({"facts": {"weather": 1}}, "doesn't offer"),
    ],
)
def test_an_answer_that_no_painting_could_give_is_refused(answer, words, table):
    game = Painter(table, "ayla").game
    with pytest.raises(Refusal, match=words):
        table.submit(game, GM, table.screen(game, GM).in_hand.id, answer)


def tap_at_random(gm, rng):
    form = check_screen(gm.table, gm.game, GM).in_hand.form
    others = [button for button in form.buttons() if not button.key.startswith("@")]
    choices = rng.choice([[*form.places.values()], others, others, form.actions[1:]])
    gm.tap(*[b.key for b in rng.sample(choices, len(choices)) if not b.refusal and b.answer is None][:1])


def mend(gm, rng):
    """Follow each fault to its place or its fact, and erase or choose, until play can start."""
    for _ in range(30):
        form = gm.to_page("game").form
        if not form.actions[-1].refusal:
            return
        gm.tap(next(button.key for button in form.buttons() if button.label == "Show"))
        keys = [button.key for button in gm.form.buttons()]
        mends = [key for key in keys if key == "erase" or key.startswith("home ")]
        gm.tap(rng.choice(mends or ["1"]))


@pytest.mark.parametrize(("rules", "preset"), [*((game.name, None) for game in GAMES), ("risk", "classic")])
def test_random_taps_never_break_the_form_and_whatever_is_accepted_can_be_played(rules, preset, table):
    gm, rng = Painter(table, rules, preset=preset), Random(2)
    for _ in range(120):
        tap_at_random(gm, rng)
    gm.to_page("game").tap("The map")
    gm.tap(*(b.key for b in gm.form.actions if b.key == "By place"))
    bare = [place for place in gm.world.board.at if not gm.form.places[place].owner]
    mend(gm.tap("for red", f"@{bare[0]}", "for blue", f"@{bare[1]}"), rng)
    gm.finish()
    for _ in range(15):
        bot_move(table, gm.game, rng, "random")
    assert table.row(gm.game).entries > 2 and check_screen(table, gm.game, "red").scene


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
def test_computer_seats_the_history_and_a_branch_cope_with_a_start_at_turn_7(game, table):
    short = {"turn_limit": 8, "round_limit": 8, "match": False}
    usual = game.preset().settings
    settings = usual.model_copy(update={name: short[name] for name in short if hasattr(usual, name)})
    gm, rng = Painter(table, game.name, settings=settings, modes=["phone", "computer"]), Random(1)
    with table.sitting(gm.game) as sitting:
        position = sitting.questions()[0].step.improvise(sitting.world, "position", rng)
    position.facts["turn"] = 7
    for stack in position.stacks:
        stack.counts = dict.fromkeys(stack.counts, rng.randint(1, 4))
    table.submit(gm.game, GM, table.screen(gm.game, GM).in_hand.id, position)
    assert "Opening moves" not in str(story_of(table, table.row(gm.game)))
    while bot_move(table, gm.game, rng):
        pass

    replay = Replay(table, gm.game)
    assert [replay.frame(entry).turn for entry in replay.entries[:2]] == [7, 8]
    # A chart's points are the figures after each turn.
    assert {line.points[0][0] for lines in replay.series.values() for line in lines} == {6}
    assert story_of(table, table.row(gm.game))["headline"].startswith(("Victory", "Honours"))
    copy = branch(table, gm.game, replay.entries[0])
    assert table.row(copy).summary["turn"] == 7 and bot_move(table, copy, rng)
