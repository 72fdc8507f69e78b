"""Secret notes, and what deals and treaties do in every game."""

import io
from contextlib import closing, suppress
from random import Random

import pytest

from referee.club.transfer import export_campaigns, import_archive
from referee.engine.errors import Refusal, StaleError
from referee.engine.world import GM
from referee.games.registry import all_games
from referee.store.journal import ChangeSet
from referee.table import seats
from referee.table.mail import mail, mark_read, tap_mail
from referee.table.table import Table
from referee.table.taps import LONGEST_NOTE
from tests.support.mail import keys, lines, may_give, offer, sign, tap, under_way, words
from tests.support.positions import arrange, bot_move, start


def unread(table, game):
    return {viewer: table.screen(game, viewer).unread.count for viewer in ("red", "blue", "green", GM)}


def undo(table, game):
    table.undo(game, GM, table.screen(game, GM).undo[0])


def gold(table, game):
    return [realm.gold for realm in table.position(game).world.realms.values()]


def test_a_note_is_unread_for_its_readers_alone_until_each_opens_it(table):
    game = start(table, "concurrent", 3)
    woken = []
    for viewer in ("green", None, GM):
        table.watchers.add(game, viewer, lambda viewer=viewer: woken.append(viewer))
    woken.clear()
    tap(table, game, "red", "Send it to/Several", "to/blue", "to/gm", "send", text=" Meet\x1bme ")
    assert unread(table, game) == {"red": 0, "blue": 1, "green": 0, GM: 1} and woken == [GM]
    assert "Anna to you and the GM" in words(table, game, "blue") and "Meet me" in words(table, game, GM)
    seen = table.screen(game, GM).unread.changes
    tap(table, game, "blue", "reply/", "send", text="Where?")
    mark_read(table, game, "blue")
    mark_read(table, game, GM, seen)
    assert unread(table, game) == {"red": 1, "blue": 0, "green": 0, GM: 2}
    assert "Meet" not in words(table, game, "green")


def test_a_note_stays_unread_behind_a_half_made_offer(table):
    game = under_way(table, "concurrent")
    tap(table, game, "blue", "Or/Offer a deal")
    tap(table, game, "red", "send/blue", text="Psst")
    mark_read(table, game, "blue")
    assert unread(table, game)["blue"] == 1 and "new mail" in words(table, game, "blue")
    assert "Everybody is then told." in words(table, game, "blue")


@pytest.mark.parametrize("answer", ["accept/", "decline/"])
def test_an_offer_that_has_been_answered_is_no_longer_new_mail(table, answer):
    game = under_way(table, "ayla")
    offer(table, game, "red", "blue", gold=5)
    tap(table, game, "blue", answer, "Or/Propose a treaty")
    assert unread(table, game)["blue"] == 0 and "new mail" not in words(table, game, "blue")


@pytest.mark.parametrize("rules", [game for game in all_games() if game.diplomacy.deals_switch])
def test_a_player_who_looks_for_deals_is_told_which_setting_allows_them(table, rules):
    title = type(rules.preset().settings).model_fields[rules.diplomacy.deals_switch].title
    for on in (False, True):
        game = start(table, rules.name, 2, settings=rules.preset().settings.model_copy(update={"deals": on}))
        assert (title in words(table, game, "red")) != on
        assert title not in words(table, game, GM)


def test_a_note_is_no_move_and_outlives_an_undo_and_a_restart(table):
    game = under_way(table, "concurrent")
    entries = table.row(game).entries
    tap(table, game, GM, "send/red", text="A spy")
    assert table.row(game).entries == entries
    undo(table, game)
    table.forget()
    assert "A spy" in words(table, game, "red") and unread(table, game)["red"] == 1


def test_notes_and_open_offers_travel_in_an_archive(table, tmp_path):
    game, file = under_way(table, "ayla"), io.BytesIO()
    tap(table, game, GM, "send/blue", text="A spy")
    offer(table, game, "red", "blue", gold=5)
    export_campaigns(table, [table.row(game).campaign], file)
    with closing(Table(tmp_path / "away")) as away:
        import_archive(away, file)
        (row,) = away.games()
        tap(away, row.id, "blue", "accept/")
        assert "A spy" in words(away, row.id, "blue") and gold(away, row.id)[1] == gold(table, game)[1] + 5


def test_only_its_writer_publishes_a_note_and_only_once(table):
    game = start(table, "concurrent", 3)
    tap(table, game, "red", "send/blue", text="I lied")
    with pytest.raises(StaleError):
        tap(table, game, "blue", "publish/1")
    tap(table, game, "red", "publish/1")
    with pytest.raises(StaleError):
        tap(table, game, "red", "publish/1")
    assert [line.text for line in lines(table, game, None, "note")] == [
        "Anna publishes a note to Ben: “I lied”."
    ]


def test_bad_notes_are_refused_and_late_typing_never_sends_one_twice(table):
    game = start(table, "concurrent", 3, modes=["phone", "phone", "computer"])
    assert "send/green" not in keys(table, game, "red")
    for text, cause in ((" \n", "Write the note first"), ("x" * (LONGEST_NOTE + 1), "limited to 10,000")):
        with pytest.raises(Refusal, match=cause):
            tap(table, game, "red", "send/blue", text=text)
    with pytest.raises(Refusal, match="Choose whom"):
        tap(table, game, "red", "Send it to/Several", "send", text="Kept")
    tap(table, game, "red", "to/blue", "send")
    with pytest.raises(Refusal, match="Write the note first"):
        tap_mail(table, game, "red", "send/blue", {"words0": "Kept"})
    assert words(table, game, "blue").count("Kept") == 1


def test_mail_that_an_archive_has_garbled_is_passed_over(table):
    game = under_way(table, "ayla")
    offer(table, game, "red", "blue", gold=5)
    with table.sitting(game) as sitting:
        for part in ("proposal", "mail.1", "mail"):
            sitting.write(ChangeSet(drafts={key: {"count": "x"} for key in sitting.drafts if part in key}))
            assert "send/red" in keys(table, game, "blue") and "accept/1" not in keys(table, game, "blue")


def test_the_gm_is_told_when_a_player_with_no_phone_has_mail(table):
    game = start(table, "concurrent", 3)
    seats.set_mode(table, game, "blue", "tablet")
    tap(table, game, "red", "send/blue", text="Psst")
    assert unread(table, game)[GM] == 1 and "Psst" not in words(table, game, GM)


def test_an_accepted_deal_is_one_move_whose_undo_opens_the_offer_again(table):
    game = under_way(table, "ayla")
    before = gold(table, game)
    offer(table, game, "red", "blue", gold=10)
    mark_read(table, game, "blue")
    assert gold(table, game) == before and unread(table, game)["blue"] == 1
    tap(table, game, "blue", "accept/1")
    assert gold(table, game) == [before[0] - 10, before[1] + 10, before[2]]
    assert unread(table, game) == {"red": 1, "blue": 0, "green": 0, GM: 0}
    assert table.screen(game, GM).undo[1] == "A secret deal" and not table.screen(game, "blue").undo
    for viewer, key in (("blue", "accept/1"), ("red", "withdraw/1")):
        with pytest.raises(StaleError):
            tap(table, game, viewer, key)
    undo(table, game)
    assert gold(table, game) == before
    tap(table, game, "blue", "decline/1")
    assert "Declined" in words(table, game, "red")


def test_an_offer_is_checked_again_when_accepted_and_lapses_after_the_next_turn(table):
    game = under_way(table, "ayla")
    offer(table, game, "red", "blue", gold=10)
    arrange(table, game, lambda world: setattr(world.realms["red"], "gold", 9))
    with pytest.raises(Refusal, match="Anna can't pay 10 gold"):
        tap(table, game, "blue", "accept/1")
    arrange(table, game, lambda world: setattr(world.settings, "deals", False))
    with pytest.raises(Refusal, match="allow no deal"):
        tap(table, game, "blue", "accept/1")
    assert "Or/Offer a deal" not in keys(table, game, "red")
    arrange(table, game, lambda world: setattr(world, "turn", 3))
    assert "Lapsed" in words(table, game, "blue") and "accept/1" not in keys(table, game, "blue")


def test_asking_for_gold_tells_nothing_of_the_other_treasury(table):
    game = under_way(table, "ayla")
    arrange(table, game, lambda world: setattr(world.realms["blue"], "gold", 0))
    offer(table, game, "red", "blue", asks=["asks/+20"])
    before = repr(mail(table, game, "red"))
    with pytest.raises(Refusal, match="You can't pay 20 gold"):
        tap(table, game, "blue", "accept/1")
    assert repr(mail(table, game, "red")) == before


def test_a_treaty_needs_everybody_and_is_public_only_then(table):
    game = under_way(table, "concurrent", deals=False)
    tap(table, game, "red", "Or/Propose a treaty", "to/blue", "to/green", "send", text="No war")
    tap(table, game, "blue", "accept/")
    assert not lines(table, game, None, "treaty") and "Waiting for Cleo" in words(table, game, "red")
    tap(table, game, "green", "accept/")
    (line,) = lines(table, game, None, "treaty")
    assert (
        line.text == "Anna, Ben and Cleo sign a treaty of peace, to the end of round 4. Its terms: “No war”."
    )
    sign(table, game, "blue", "red", "green", terms="Longer")
    assert [treaty.terms for treaty in table.position(game).world.treaties] == ["Longer"]
    arrange(table, game, lambda world: setattr(world, "turn", 5))
    assert "Treaties in force" not in words(table, game, GM)


@pytest.mark.parametrize("rules", [game.name for game in all_games() if game.diplomacy.rule])
def test_deals_struck_at_random_moments_leave_a_game_that_goes_on(table, rules):
    short = next(game.short_settings for game in all_games() if game.name == rules)
    game, rng = under_way(table, rules, 2, **short), Random(3)
    for _ in range(5):
        giver, taker = rng.sample(["red", "blue"], 2)
        if table.screen(game, None).verdict:
            break
        if places := may_give(table, game, giver):
            offer(table, game, giver, taker, place=rng.choice(places))
            tap(table, game, taker, "accept/")
        for _ in range(8):
            viewer = rng.choice([giver, taker, GM])
            with suppress(Refusal):
                tap(table, game, viewer, rng.choice(keys(table, game, viewer)), text="x")
        with table.sitting(game) as sitting:
            sitting.write(ChangeSet(drafts={"red/writing": {}, "blue/writing": {}}))
        for _ in range(rng.randint(1, 4)):
            bot_move(table, game, rng)
    assert table.position(game).world.agreed
    assert bot_move(table, game, rng) or table.screen(game, None).verdict
