"""Taps: a device names a button, and the table works out what it does."""

from collections.abc import Callable, Mapping
from functools import partial

from referee.drawing.hit import place_among
from referee.engine.asks import Roll
from referee.engine.blocks import Draft
from referee.engine.errors import Refusal, StaleError
from referee.engine.events import Noted
from referee.engine.forms import edited
from referee.engine.narration import Line
from referee.engine.scene import Scene
from referee.engine.world import GM
from referee.screens.fog import LOOKING_AS
from referee.screens.keypad import HABITS, habits_in
from referee.screens.map_layers import arrangement
from referee.screens.prompts import Prompt, asks_for, draft_for, errands_for, form_for
from referee.screens.screen import VIEW
from referee.screens.side_rolls import SIDE, side_prompts
from referee.screens.views import view_for, view_form
from referee.sitting.sitting import Sitting
from referee.store.journal import ChangeSet
from referee.table.side_rolls import answer_roll
from referee.table.table import Table

LONGEST_NOTE = 10_000
_NONCES_KEPT = 8
_LONGEST_RUN = 40


def tap(
    table: Table,
    game: str,
    viewer: str,
    form_id: str,
    key: str,
    fields: Mapping[str, str] = {},
    nonce: str = "",
) -> None:
    """Press a button; with no key, only keep what was typed. A tap sent again under its nonce counts once."""
    if any(len(text) > LONGEST_NOTE for text in fields.values()):
        raise Refusal(f"Text is limited to {LONGEST_NOTE:,} characters.")
    with table.sitting(game) as sitting:
        if _is_repeat(sitting, viewer, nonce):
            return
        drafts = _noting(sitting, viewer, nonce)
        if form_id == VIEW:
            form = view_form(sitting, viewer, view_for(sitting, viewer))
            edit = form.typed(fields) | ((form.press(key).edit or {}) if key else {})
            _keep(
                table,
                sitting,
                viewer,
                drafts | {f"{viewer}/{VIEW}": edited(sitting.draft(viewer, VIEW), edit)},
            )
            return
        prompt = _run_on(sitting, viewer, form_id, key) or _prompt(sitting, viewer, form_id)
        if prompt.locked:
            raise StaleError("That is locked in. Unlock it to make a change.")
        name = f"{viewer}/{prompt.name}"
        draft = draft_for(sitting, viewer, prompt)
        form = form_for(sitting, prompt, draft)
        if (typed := edited(draft, dict(form.typed(fields)))) != draft:
            draft = typed
            form = form_for(sitting, prompt, draft)
            # Kept at once, so that a refused tap doesn't lose the typing.
            sitting.write(ChangeSet(drafts={name: draft}))
        look = sitting.draft(viewer, "look")
        if key:
            button = form.press(key)
            draft = edited(draft, button.edit or {})
            if isinstance(prompt.ask, Roll) and (habits := habits_in(button.edit or {})):
                drafts[f"{viewer}/{HABITS}"] = edited(sitting.draft(viewer, HABITS), habits)
            if "place" in look:
                look = drafts[f"{viewer}/look"] = edited(look, {"place": None})
            if button.answer is not None:
                finished = button.edit is None and not prompt.ask.sealed
                if finished and prompt.errand:
                    drafts[f"{viewer}/look"] = edited(look, {"prompt": None})
                if button.counts and prompt.question:
                    drafts[f"{viewer}/run"] = _run(sitting, viewer, prompt)
                submit = partial(answer_roll, table) if prompt.side_form else table.submit
                submit(game, viewer, prompt.id, button.answer, drafts | {name: {} if finished else draft})
                return
        _keep(table, sitting, viewer, drafts | {name: draft})


def once(table: Table, game: str, viewer: str, nonce: str, act: Callable[[], object]) -> None:
    """Whatever a device sends again under the same nonce, having had no reply, is done only once."""
    with table.sitting(game) as sitting:
        if not _is_repeat(sitting, viewer, nonce):
            act()
            if nonce and not _is_repeat(sitting, viewer, nonce):
                sitting.write(ChangeSet(drafts=_noting(sitting, viewer, nonce)))


def tap_map(
    table: Table,
    game: str,
    viewer: str,
    form_id: str,
    x: float,
    y: float,
    nonce: str = "",
    *,
    again: bool = False,
) -> None:
    """A finger on the board, in the board's own coordinates. `again` marks a quick second tap on one spot."""
    with table.sitting(game) as sitting:
        if sitting.board is None:
            raise Refusal("This game has no map.")
        form = None
        if again and not any(prompt.id == form_id for prompt in _prompts(sitting, viewer, form_id)):
            return
        if form_id:
            prompt = _prompt(sitting, viewer, form_id)
            form = None if prompt.locked else form_for(sitting, prompt, draft_for(sitting, viewer, prompt))
        scene = (form and form.scene) or view_for(sitting, viewer, uncovered=True).scene or Scene()
        place = place_among(arrangement(sitting.board, scene), x, y, form.places if form else ())
        if again and not (form and place in form.places and form.places[place].counts):
            return
        if form and place in form.places:
            tap(table, game, viewer, form_id, f"@{place}", nonce=nonce)
        else:
            look_at(table, game, viewer, place or "")


def look_at(table: Table, game: str, viewer: str, place: str) -> None:
    """Show what stands in a place; an empty one closes that."""
    with table.sitting(game) as sitting:
        _keep(
            table,
            sitting,
            viewer,
            {f"{viewer}/look": edited(sitting.draft(viewer, "look"), {"place": place or None})},
        )


def look_as(table: Table, game: str, seat: str) -> None:
    """Show the umpire one side's map; an empty seat goes back to the true one."""
    with table.sitting(game) as sitting:
        _keep(table, sitting, GM, {f"{GM}/{LOOKING_AS}": {"seat": seat}})


def take_up(table: Table, game: str, viewer: str, form_id: str) -> None:
    """Put another ask, or an errand, in hand; an empty id goes back to the game's next ask."""
    with table.sitting(game) as sitting:
        prompt = _prompt(sitting, viewer, form_id) if form_id else None
        drafts: dict[str, Draft] = {f"{viewer}/look": {"prompt": prompt.name} if prompt else {}}
        if prompt and prompt.errand:
            drafts[f"{viewer}/{prompt.name}"] = {}
            if viewer == GM and prompt.private and not sitting.umpire_sees_all:
                line = Line(
                    text=f"The GM opens “{prompt.errand.title}”, which shows secrets.",
                    event=Noted(kind="peek"),
                )
                table.announce(game, line, ChangeSet(drafts=drafts))
                return
        _keep(table, sitting, viewer, drafts)


def _keep(table: Table, sitting: Sitting, viewer: str, drafts: dict[str, Draft]) -> None:
    sitting.write(ChangeSet(drafts=drafts))
    table.watchers.wake(sitting.row.id, viewer)


def _is_repeat(sitting: Sitting, viewer: str, nonce: str) -> bool:
    return nonce in sitting.draft(viewer, "nonces").get("seen", [])


def _noting(sitting: Sitting, viewer: str, nonce: str) -> dict[str, Draft]:
    seen = sitting.draft(viewer, "nonces").get("seen", [])
    return {f"{viewer}/nonces": {"seen": [*seen, nonce][-_NONCES_KEPT:]}} if nonce else {}


def _kind(prompt: Prompt) -> str:
    return f"{prompt.question.step.saved_as} {prompt.key}" if prompt.question else ""


def _live_run(sitting: Sitting, viewer: str) -> Draft:
    run = sitting.draft(viewer, "run")
    return run if run.get("entry") == sitting.live.number else {}


def _run(sitting: Sitting, viewer: str, prompt: Prompt) -> Draft:
    """The asks that a counter has answered one after another, as when troops are placed one by one."""
    forms = [*_live_run(sitting, viewer).get("forms", []), prompt.id][-_LONGEST_RUN:]
    return {"forms": forms, "kind": _kind(prompt), "entry": sitting.row.entries + 1}


def _run_on(sitting: Sitting, viewer: str, form_id: str, key: str) -> Prompt | None:
    """A counter's taps outrun the screen on a slow link, so they follow their step to its newest ask."""
    run = _live_run(sitting, viewer)
    for prompt in asks_for(sitting, viewer) if form_id in run.get("forms", ()) else ():
        if _kind(prompt) == run["kind"]:
            form = form_for(sitting, prompt, draft_for(sitting, viewer, prompt))
            return prompt if any(button.key == key and button.counts for button in form.buttons()) else None
    return None


def _prompts(sitting: Sitting, viewer: str, form_id: str) -> list[Prompt]:
    if form_id.startswith(SIDE):
        return side_prompts(sitting, viewer)
    return (errands_for if form_id.startswith("errand.") else asks_for)(sitting, viewer)


def _prompt(sitting: Sitting, viewer: str, form_id: str) -> Prompt:
    for prompt in _prompts(sitting, viewer, form_id):
        if prompt.id == form_id:
            return prompt
    raise StaleError("The game has moved on since that screen was drawn, so nothing was changed.")
