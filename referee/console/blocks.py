"""A game's blocks, and its log lines, as Flet controls."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import assert_never

import flet as ft

from referee.console.rules import show_rules
from referee.console.shell import Console
from referee.console.widgets import TARGET
from referee.drawing.charts import odds_chart
from referee.drawing.dice import draw_die
from referee.drawing.palette import BODY, LEAD, SMALL, livery
from referee.drawing.pictures import picture
from referee.drawing.svg import Drawing
from referee.engine import blocks
from referee.engine.dice import SOURCES, Die, Throw
from referee.engine.narration import Line
from referee.engine.words import percent

_DICE_IN_A_ROW = 10
_AROUND_A_LINE = ft.Margin.symmetric(vertical=5)


@lru_cache(256)
def _dice(die: Die, faces: tuple[int, ...], owner: str, scores: int | None) -> Drawing:
    """One picture for a whole throw, since a control for each die is slow to send and to paint."""
    drawn = (
        f'<g transform="translate({n % _DICE_IN_A_ROW * 50} {n // _DICE_IN_A_ROW * 50})">'
        f"{draw_die(die, face, owner, lit=None if scores is None else face <= scores).body}</g>"
        for n, face in enumerate(faces)
    )
    return Drawing(
        min(len(faces), _DICE_IN_A_ROW) * 50, -(-len(faces) // _DICE_IN_A_ROW) * 50, "".join(drawn)
    )


class Painter:
    """Draws one form's blocks. `press(key)` is called for a button, and `typed` holds the fields' text."""

    def __init__(
        self,
        console: Console,
        game: str,
        form: str = "",
        press: Callable[[str], object] = lambda key: None,
        typed: dict[str, str] | None = None,
    ) -> None:
        self.console, self.ui, self.game, self.form, self.press = console, console.ui, game, form, press
        self.die = 40
        self.typed = {} if typed is None else typed

    def all(self, some: Sequence[blocks.Block]) -> list[ft.Control]:
        return [self.block(block) for block in some]

    def kept(self, key: str, some: Sequence[blocks.Block]) -> list[ft.Control]:
        """Like `all`, but a block that hasn't changed keeps its control."""

        def build(name: str, block: blocks.Block) -> ft.Control:
            if not isinstance(block, blocks.Group) or block.folded:
                return self.block(block)
            title = [self.ui.label(block.title)] if block.title else []
            return self.ui.column([*title, *self.kept(name, block.blocks)], 8)

        named = ((f"{key} {number}", block) for number, block in enumerate(some))
        return [self.ui.kept(name, (self.game, block), partial(build, name, block)) for name, block in named]

    def block(self, block: blocks.Block) -> ft.Control:
        ui = self.ui
        match block:
            case blocks.Text():
                colour = {"muted": ui.theme.muted, "good": ui.theme.good, "warning": ui.theme.danger}
                text = (
                    ui.label(block.text)
                    if block.tone == "heading"
                    else ui.text(block.text, BODY, colour.get(block.tone, ""))
                )
                if block.copyable:
                    return ui.copyable(block.text)
                return self.explained(text, block.rule, block.why, block.text)
            case blocks.Choices():
                columns = block.columns or (2 if any(b.picture is not None for b in block.buttons) else 0)
                buttons = [self.button(one, fill=bool(columns), left=columns == 1) for one in block.buttons]
                laid = ui.grid(buttons, columns) if columns else ui.chips(buttons)
                return ui.column([ui.label(block.label), laid], 4) if block.label else laid
            case blocks.Row():
                return self._row(block)
            case blocks.Field():
                text_now = self.typed.get(block.name, block.value)
                keep = partial(self.typed.__setitem__, block.name)
                return ui.field(
                    block.label,
                    text_now,
                    keep,
                    on_submit=partial(self.press, block.enter) if block.lines == 1 else None,
                    numeric=block.numeric,
                    lines=block.lines,
                )
            case blocks.Meter():
                return self._meter(block)
            case blocks.Dice():
                return self.throws(block.throws)
            case blocks.Picture():
                caption = ui.text(block.caption, SMALL, ui.theme.muted, centre=True)
                return ui.column([ui.drawing(picture(block.subject), block.caption), caption], 4)
            case blocks.Forecast():
                return self._forecast(block)
            case blocks.Group():
                if block.folded:
                    return ui.fold(block.title, partial(self.all, block.blocks))
                return ui.column(
                    [*([ui.label(block.title)] if block.title else []), *self.all(block.blocks)], 8
                )
            case _:
                assert_never(block)

    def button(
        self,
        button: blocks.Button,
        *,
        within: str = "",
        fill: bool = False,
        left: bool = False,
        expand: int = 0,
    ) -> ft.Control:
        press: Callable[[], object] = partial(self.press, button.key)
        if button.confirm and not button.refusal:
            press = partial(self.console.confirm, button.confirm, button.label, press)
        # A counter's answer may bring the same step up again under a new id, and it stays the same button.
        form = self.form.split(".", 2)[-1] if button.counts else self.form
        return self.ui.button(
            button.label,
            press,
            icon=button.icon,
            owner=button.owner,
            detail=button.detail,
            tone="refused" if button.refusal else button.tone,
            selected=button.selected,
            picture=None if button.picture is None else picture(button.picture),
            name=f"{within}: {button.label}" if within else "",
            id=button.key,
            key=f"{form} {button.key}",
            counter=button.counter and f"{form} {button.counter}",
            fill=fill,
            left=left and button.picture is None,
            expand=expand,
        )

    def why(self, rule: str, why: str, about: str) -> ft.Control:
        mark = ft.Icon(
            ft.Icons.HELP_OUTLINE, color=self.ui.theme.brass, size=22, semantics_label=f"Why? {about}"
        )
        show = self.console.handler(partial(show_rules, self.console, self.game, rule, why))
        return ft.IconButton(mark, on_click=show, width=TARGET, height=TARGET, padding=0)

    def explained(self, control: ft.Control, rule: str, why: str, about: str) -> ft.Control:
        if not (rule or why):
            return control
        control.expand = True
        return ft.Row([control, self.why(rule, why, about)], spacing=0)

    def throws(self, throws: Sequence[Throw]) -> ft.Control:
        ui, shown = self.ui, list[ft.Control]()
        longest = min(_DICE_IN_A_ROW, max((len(throw.faces) for throw in throws), default=0))
        size = min(self.die, 320 / max(longest, 1))
        for throw in throws:
            typed = throw.source != "app" and throw.rolled == throw.faces
            parts: list[ft.Control] = [
                ui.muted(f"{throw.label} · {SOURCES[throw.source]}" if typed else throw.label)
            ]
            if throw.faces:
                dice = _dice(throw.die, tuple(throw.faces), throw.owner, throw.scores)
                faces = ", ".join(map(str, throw.rolled))
                name = f"{throw.die.name}: {faces or 'not rolled yet'}"
                parts.append(ui.drawing(dice, name, width=dice.width / 50 * size))
            shown.append(ft.Column(parts, spacing=2, tight=True))
        return ft.Row(
            shown, wrap=True, spacing=16, run_spacing=4, vertical_alignment=ft.CrossAxisAlignment.START
        )

    def line(self, line: Line, *, undone: bool = False) -> ft.Control:
        ui = self.ui
        words = line.text if line.chance is None else f"{line.text} ({percent(line.chance)} chance)"
        colour = ui.theme.muted if undone or line.depth == "detail" else ""
        text = ui.text(words, BODY, colour, bold=line.depth == "headline")
        if undone:
            text.style, text.semantics_label = (
                ft.TextStyle(decoration=ft.TextDecoration.LINE_THROUGH),
                f"Undone: {words}",
            )
        text.margin = _AROUND_A_LINE
        parts = [self.explained(text, line.rule, line.why, line.text)]
        if line.dice:
            parts.append(self.throws(line.dice))
        if line.photo:
            # As text, since a photo sent as bytes isn't painted over plain http.
            photo = b64encode(self.console.venue.table.club.photo(line.photo)).decode()
            parts.append(
                ft.Image(photo, height=200, fit=ft.BoxFit.CONTAIN, semantics_label="A photo from the game")
            )
        return ui.column(parts, 2) if len(parts) > 1 else parts[0]

    def _row(self, row: blocks.Row) -> ft.Control:
        ui = self.ui
        parts: list[ft.Control] = [ui.badge(row.owner)] if row.owner else []
        if row.icon:
            parts.append(ui.icon(row.icon))
        parts.append(ui.named(row.label, row.detail))
        if row.value:
            value = ui.text(row.value, LEAD if len(row.value) < 12 else BODY, bold=True)
            if len(row.value) > 20:
                value.width, value.text_align = 160, ft.TextAlign.RIGHT
            parts.append(value)
        if row.rule or row.why:
            parts.append(self.why(row.rule, row.why, row.label))
        buttons = [self.button(button, within=row.label) for button in row.buttons]
        room = 170 if ui.console.width >= 360 else 110
        if sum(max(48, 24 + 8 * len(button.label)) + 4 for button in row.buttons) <= room:
            return ft.Row([*parts, *buttons], spacing=6)
        under = ui.chips(buttons)
        under.alignment = ft.MainAxisAlignment.END
        return ui.column([ft.Row(parts, spacing=6), under], 4)

    def _meter(self, meter: blocks.Meter) -> ft.Control:
        ui = self.ui
        head: list[ft.Control] = [
            ui.text(meter.label, expand=True),
            ui.text(f"{meter.value} / {meter.goal}", bold=True),
        ]
        if meter.owner:
            head.insert(0, ui.badge(meter.owner))
        met = ui.theme.good if meter.value >= meter.goal else ui.theme.brass
        bar = ft.ProgressBar(
            min(1, max(0, meter.value / meter.goal)) if meter.goal > 0 else 1,
            bar_height=8,
            color=livery(meter.owner).colour if meter.owner else met,
            bgcolor=ui.theme.line,
            border_radius=4,
            semantics_label=meter.label,
        )
        return self.explained(ui.column([ft.Row(head, spacing=6), bar], 3), meter.rule, "", meter.label)

    def _forecast(self, forecast: blocks.Forecast) -> ft.Control:
        ui, odds = self.ui, forecast.odds
        assert odds is not None
        head: list[ft.Control] = [
            ui.badge(forecast.attacker),
            ui.text(f"{percent(odds.attacker)} {forecast.aim}", bold=True, expand=True),
            ui.text(f"{percent(odds.defender)} to hold", bold=True),
            ui.badge(forecast.defender),
        ]
        chart = ft.Container(
            ui.drawing(odds_chart(odds, forecast.attacker, forecast.defender, ui.theme)),
            height=70,
            alignment=ft.Alignment.CENTER,
        )
        parts = [ui.text(odds.parts)] if odds.parts else []
        inside = ui.column([ft.Row(head, spacing=6), *parts, chart, ui.muted(odds.footnote)], 4)
        return ft.Container(inside, bgcolor=ui.theme.well, border_radius=10, padding=8)
