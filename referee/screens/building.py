"""A `Screen` is built by adding what its viewer may know, never by hiding the rest."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Literal

from referee.engine.asks import Decision
from referee.engine.blocks import Block, Group, Row, Text, walk
from referee.engine.forms import Form
from referee.engine.play import Question
from referee.engine.state import Agenda
from referee.engine.words import listed, sentence
from referee.engine.world import CLUB, GM
from referee.screens import fog
from referee.screens.board_check import CHECK, board_check
from referee.screens.forecasts import with_odds
from referee.screens.latest import last_dice, last_lines, own_outcome, weightiest
from referee.screens.learning import advice_for
from referee.screens.mail import treaties_in_force, unread
from referee.screens.news import news_for
from referee.screens.prompts import Prompt, asks_for, draft_for, errands_for, form_for
from referee.screens.screen import Awaited, InHand, Offer, Screen, SeatShown
from referee.screens.side_rolls import side_prompts
from referee.screens.solo import solo_for
from referee.screens.views import ready_view
from referee.sitting.sitting import Sitting
from referee.sitting.waiting import known_questions, knows_of, waiting_as_known, waiting_seats, waiting_text


def may_undo(sitting: Sitting, viewer: str) -> bool:
    """What a player has seen can't be unseen, so no undo of the GM's gives them back their own."""
    last = sitting.live
    own = last.actor == viewer and last.number > sitting.last_reveal and not sitting.game.fog
    return last.before > 0 and (viewer == GM or own)


def build_screen(sitting: Sitting, viewer: str | None, online: Collection[str], uncovered: bool) -> Screen:
    world = sitting.world
    row = sitting.row
    behind_cover = uncovered and viewer == GM
    umpiring = behind_cover and sitting.umpire_sees_all
    every = sitting.questions()
    questions = every if behind_cover else known_questions(world, every, viewer)
    view = fog.umpires_view(sitting) if umpiring else ready_view(sitting, viewer)
    lately = last_lines(sitting.lately_read_by(viewer, umpiring=umpiring))
    latest = weightiest(lately, viewer)
    waiting = waiting_seats(every) if behind_cover else waiting_as_known(world, every, viewer)
    screen = Screen(
        game=row.id,
        rules=row.rules,
        title=row.title,
        viewer=viewer,
        headline=view.headline,
        seats=[
            SeatShown(
                player.seat,
                player.name,
                view.notes.get(player.seat, ""),
                _state(player.seat, questions),
                sitting.mode(player.seat),
                bool(sitting.seat(player.seat).key_hash),
                player.seat in online,
            )
            for player in world.players
        ],
        board=sitting.board,
        scene=view.scene,
        stage=with_odds(view.stage, row.odds),
        shows=[],
        panels=with_odds(view.panels, row.odds),
        latest=latest,
        unshown=len(lately) - len(latest),
        thrown=last_dice(lately),
        waiting=waiting_text(world, waiting),
        verdict=_verdict(sitting),
        solo=solo_for(sitting, viewer),
        has_primer=sitting.game.primer is not None,
        dice=sitting.game.dice,
        table_dice=row.table_dice,
        odds=row.odds,
        entries=row.entries,
        unread=unread(sitting, viewer),
        begun=sitting.live.before > 0,
        deadline=row.waiting_since + row.timer if row.timer and waiting else None,
    )
    if treaties := treaties_in_force(sitting):
        screen.panels = [*treaties, *screen.panels]
    if sitting.board and (difference := sitting.difference):
        screen.physical = difference.laid.physical
        screen.todo = difference.shown_to(viewer, sitting.moment)
        if viewer == GM and not uncovered and screen.todo and (checking := sitting.draft(GM, CHECK)):
            screen.check = board_check(difference, sitting.board, checking)
    agendas = [one for one in sitting.state.agendas if behind_cover or knows_of(world, one.title, viewer)]
    if viewer is not None:
        prompt = _add_prompts(screen, sitting, viewer, uncovered)
        if prompt and prompt.question:
            if viewer != GM and not prompt.question.agenda.title:
                screen.stage = [*_own_battles(sitting, viewer, agendas), *screen.stage]
            agendas = [] if screen.in_hand and screen.in_hand.form.whole else [prompt.question.agenda]
        # While others are moving too, it would come and go under the player's finger.
        alone = viewer != GM and waiting == [viewer]
        if prompt and prompt.question and alone and not sitting.draft(viewer, prompt.name):
            screen.outcome = own_outcome(sitting.lately_read_by(viewer), viewer)
        screen.news = news_for(sitting, viewer, view.scene)
        if may_undo(sitting, viewer):
            screen.undo = sitting.live.number, sitting.live.label
    if viewer == GM:
        _add_awaited(screen, sitting, questions)
    for agenda in agendas:
        confided = agenda.steps[0].confides(world, viewer) if viewer and viewer != GM else []
        shown = [*_shown_by(sitting, agenda), *with_odds(confided, row.odds)]
        if shown and agenda.title and not (screen.in_hand and screen.in_hand.about):
            shown.insert(0, Text(agenda.title, "heading"))
        screen.shows += shown
        if viewer and viewer != GM and not screen.in_hand:
            screen.threat = screen.threat or agenda.steps[0].threatens(world, viewer)
    if sitting.game.fog:
        _under_fog(screen, sitting, waiting, behind_cover)
    if viewer != GM and screen.waiting and sitting.packed_up:
        screen.packed_up, screen.waiting, screen.deadline = True, "Packed up for tonight.", None
    return screen


def _shown_by(sitting: Sitting, agenda: Agenda) -> list[Block]:
    kept, odds = sitting.position.shows, sitting.row.odds
    if (key := (agenda.number, odds)) not in kept:
        kept[key] = with_odds(agenda.steps[0].shows(sitting.world), odds)
    return kept[key]


def _own_battles(sitting: Sitting, seat: str, agendas: Sequence[Agenda]) -> list[Block]:
    """A player whose turn goes on still sees the field and the briefing of their own parked battles."""
    battles = [Group(agenda.title, _shown_by(sitting, agenda)) for agenda in agendas if agenda.title]
    return [
        battle
        for battle in battles
        if any(isinstance(block, Row) and block.owner == seat for block in walk(battle.blocks))
    ]


def _under_fog(screen: Screen, sitting: Sitting, waiting: list[str], behind_cover: bool) -> None:
    """Take out whatever counts or names the entries, and add what the umpire's console needs."""
    world = sitting.world
    screen.fog, screen.umpiring = True, screen.viewer == GM and sitting.umpire_sees_all
    screen.undo = screen.undo and (screen.undo[0], fog.undo_label(sitting, uncovered=behind_cover))
    screen.awaited = [awaited for awaited in screen.awaited if awaited.seat != GM]
    if GM in waiting:
        # A deadline is for orders. The umpire's part of a turn may keep until club night.
        screen.deadline = None
    if behind_cover:
        if screen.umpiring:
            screen.side, screen.todo, screen.news = fog.side_looked_at(sitting), None, None
        return
    screen.news = fog.uncounted(screen.news)
    screen.entries, screen.begun = world.turn, world.turn > 1 or waiting != world.seats
    if screen.viewer == GM and GM in waiting:
        screen.awaited.append(Awaited("0.0.0.gm", GM, "umpiring", True, False, False, False))


def prompt_in_hand(
    sitting: Sitting, viewer: str, prompts: Sequence[Prompt], uncovered: bool
) -> Prompt | None:
    chosen = sitting.draft(viewer, "look").get("prompt")
    shown = [p for p in prompts if viewer != GM or uncovered or not p.private]
    if uncovered and viewer == GM:
        shown.sort(key=lambda prompt: not prompt.private)
    usual = (p for p in shown if p.question or (p.side_form and p.ask.seat == viewer))
    return next((p for p in shown if p.name == chosen), None) or next(usual, None)


def _add_prompts(screen: Screen, sitting: Sitting, viewer: str, uncovered: bool) -> Prompt | None:
    asks = [*side_prompts(sitting, viewer), *asks_for(sitting, viewer)]
    errands = errands_for(sitting, viewer)
    prompt = prompt_in_hand(sitting, viewer, [*asks, *errands], uncovered)
    if prompt:
        form = form_for(sitting, prompt, draft_for(sitting, viewer, prompt))
        form = replace(form, blocks=with_odds(form.blocks, sitting.row.odds))
        what = prompt.errand.title if prompt.errand else prompt.ask.what
        keypad = not isinstance(prompt.ask, Decision)
        screen.in_hand = InHand(
            prompt.id, prompt.ask.seat, what, form, prompt.locked, bool(prompt.errand), prompt.private, keypad
        )
        screen.in_hand.about = prompt.question.agenda.title if prompt.question else ""
        if prompt.question and not prompt.locked and viewer != GM:
            screen.in_hand.advice = advice_for(sitting.position, prompt.question)
        screen.scene = form.scene or screen.scene
        if form.hide and viewer == GM and not uncovered:
            note = Text("It shows only on the device that opened it.", "muted")
            screen.in_hand.form = Form("A secret is being entered.", [note], [form.hide], whole=True)
            screen.in_hand.veiled, screen.scene = True, None

    def label(other: Prompt, text: str) -> str:
        mine = other.ask.seat in (viewer, GM)
        return sentence(text) if mine else f"{sitting.world.name(other.ask.seat)}: {text}"

    for other in asks:
        if other is not prompt and (viewer != GM or uncovered or not other.private):
            title = other.question.agenda.title if other.question else "asked by the GM"
            text = f"{other.ask.what} ({title})" if title else other.ask.what
            screen.offers.append(Offer(other.id, label(other, text), other.ask.seat))
    for other in errands:
        assert other.errand is not None
        announced = viewer == GM and other.private
        title, icon = label(other, other.errand.title), other.errand.icon
        upfront = other.errand.upfront and other.ask.seat == viewer and not (prompt and prompt.errand)
        screen.errands.append(Offer(other.id, title, other.ask.seat, icon, announced, upfront))
    screen.place = sitting.draft(viewer, "look").get("place", "")
    return prompt


def _add_awaited(screen: Screen, sitting: Sitting, questions: list[Question]) -> None:
    for question in questions:
        ask = question.ask
        mode = sitting.mode(question.ask.seat)
        if ask.seat == CLUB or mode in ("computer", "caretaker"):
            screen.stalled = screen.stalled or not question.answered
        elif ask.sealed or not question.answered:
            others_to_lock = any(
                other.agenda is question.agenda
                and other.ask.sealed
                and not other.answered
                and sitting.mode(other.ask.seat) != "paper"
                for other in questions
            )
            awaited = Awaited(
                sitting.ask_id(question),
                ask.seat,
                ask.what,
                covered=ask.secret or ask.sealed,
                locked=question.answered,
                skippable=ask.seat != GM and not question.answered,
                too_soon=ask.sealed and mode == "paper" and others_to_lock,
            )
            screen.awaited.append(awaited)


def _state(seat: str, questions: list[Question]) -> Literal["", "waiting", "locked", "absent"]:
    mine = [question for question in questions if question.ask.seat == seat]
    if any(not question.answered for question in mine):
        return "waiting"
    if any(question.key in question.agenda.absent for question in mine):
        return "absent"
    return "locked" if any(question.ask.sealed for question in mine) else ""


def _verdict(sitting: Sitting) -> str:
    winners = sitting.world.winners
    if not winners:
        return "" if winners is None else "The game is over, with no winner."
    return f"{listed(map(sitting.world.name, winners))} {'wins' if len(winners) == 1 else 'win'}."
