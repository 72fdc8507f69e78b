"""Taps: a device names a button, and the table works out what it does."""

from collections.abc import Mapping

from referee.drawing.hit import place_among
from referee.engine.blocks import Draft
from referee.engine.errors import Refusal, StaleError
from referee.engine.events import Noted
from referee.engine.forms import edited
from referee.engine.narration import Line
from referee.engine.scene import Scene
from referee.engine.world import GM
from referee.store.journal import Writing
from referee.table.map_layers import arrangement
from referee.table.prompts import Prompt, asks_for, draft_for, errands_for, form_for
from referee.table.screen import VIEW, view_for, view_form
from referee.table.sitting import Sitting
from referee.table.table import Table

LONGEST_NOTE = 10_000
_NONCES_KEPT = 8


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
        seen = sitting.draft(viewer, "nonces").get("seen", [])
        if nonce and nonce in seen:
            return
        drafts: dict[str, Draft] = (
            {f"{viewer}/nonces": {"seen": [*seen, nonce][-_NONCES_KEPT:]}} if nonce else {}
        )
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
        prompt = _prompt(sitting, viewer, form_id)
        if prompt.locked:
            raise StaleError("That is locked in. Unlock it to make a change.")
        name = f"{viewer}/{prompt.name}"
        form, draft = form_for(sitting, prompt, draft_for(sitting, viewer, prompt))
        if (typed := edited(draft, dict(form.typed(fields)))) != draft:
            form, draft = form_for(sitting, prompt, typed)
            # Kept at once, so that a refused tap doesn't lose the typing.
            sitting.write(Writing(drafts={name: draft}))
        look = sitting.draft(viewer, "look")
        if key:
            button = form.press(key)
            draft = edited(draft, button.edit or {})
            if "place" in look:
                look = drafts[f"{viewer}/look"] = edited(look, {"place": None})
            if button.answer is not None:
                finished = button.edit is None and not prompt.ask.sealed
                if finished and prompt.errand:
                    drafts[f"{viewer}/look"] = edited(look, {"prompt": None})
                table.submit(
                    game, viewer, prompt.id, button.answer, drafts | {name: {} if finished else draft}
                )
                return
        _keep(table, sitting, viewer, drafts | {name: draft})


def tap_map(table: Table, game: str, viewer: str, form_id: str, x: float, y: float, nonce: str = "") -> None:
    """A finger on the board, in the board's own coordinates."""
    with table.sitting(game) as sitting:
        if sitting.board is None:
            raise Refusal("This game has no map.")
        form = None
        if form_id:
            prompt = _prompt(sitting, viewer, form_id)
            form = None if prompt.locked else form_for(sitting, prompt, draft_for(sitting, viewer, prompt))[0]
        scene = (form and form.scene) or view_for(sitting, viewer).scene or Scene()
        place = place_among(arrangement(sitting.board, scene), x, y, form.places if form else ())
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


def take_up(table: Table, game: str, viewer: str, form_id: str) -> None:
    """Put another ask, or an errand, in hand; an empty id goes back to the game's next ask."""
    with table.sitting(game) as sitting:
        prompt = _prompt(sitting, viewer, form_id) if form_id else None
        drafts: dict[str, Draft] = {f"{viewer}/look": {"prompt": prompt.name} if prompt else {}}
        if prompt and prompt.errand:
            drafts[f"{viewer}/{prompt.name}"] = {}
            if viewer == GM and prompt.private:
                line = Line(
                    text=f"The GM opens “{prompt.errand.title}”, which shows secrets.",
                    event=Noted(kind="peek"),
                )
                table.announce(game, line, Writing(drafts=drafts))
                return
        _keep(table, sitting, viewer, drafts)


def _keep(table: Table, sitting: Sitting, viewer: str, drafts: dict[str, Draft]) -> None:
    sitting.write(Writing(drafts=drafts))
    table.watchers.wake(sitting.row.id, viewer)


def _prompt(sitting: Sitting, viewer: str, form_id: str) -> Prompt:
    for prompt in (errands_for if form_id.startswith("errand.") else asks_for)(sitting, viewer):
        if prompt.id == form_id:
            return prompt
    raise StaleError("The game has moved on since that screen was drawn, so nothing was changed.")
