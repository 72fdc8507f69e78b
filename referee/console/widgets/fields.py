"""Text fields, switches and steppers."""

from collections.abc import Callable

import flet as ft

from referee.console.widgets.buttons import Action, ButtonWidgets
from referee.drawing.palette import BODY, LEAD


class FieldWidgets(ButtonWidgets):
    def field(
        self,
        label: str,
        value: str,
        on_change: Callable[[str], object],
        *,
        on_submit: Action | None = None,
        hint: str = "",
        numeric: bool = False,
        lines: int = 1,
        live: bool = False,
        focus: bool = False,
        verbatim: bool = False,
        expand: bool = False,
    ) -> ft.TextField:
        """`on_change` must keep the text for the next build, which follows each key only if `live`.

        A keyboard doesn't correct what is `verbatim`, such as a password.
        """
        keyboard = ft.KeyboardType.MULTILINE if lines > 1 else ft.KeyboardType.TEXT
        if numeric:
            keyboard = ft.KeyboardType.NUMBER
        return ft.TextField(
            value,
            label=label,
            hint_text=hint or None,
            on_change=self.console.handler(
                lambda e: on_change(e.data or ""), event=True, tap=False, redraw=live
            ),
            on_submit=self.console.handler(on_submit) if on_submit else None,
            keyboard_type=keyboard,
            multiline=lines > 1,
            min_lines=lines,
            autofocus=focus,
            autocorrect=not verbatim,
            enable_suggestions=not verbatim,
            smart_dashes_type=not verbatim,
            smart_quotes_type=not verbatim,
            border=ft.OutlineInputBorder(border_radius=10),
            content_padding=12,
            text_size=BODY,
            expand=expand or None,
            # As another control it is forgotten by Flutter, which would else give it the cursor back.
            key=f"{label} under a sheet" if self.covered else None,
        )

    def switch(
        self, label: str, on: bool, on_change: Callable[[bool], object], detail: str = ""
    ) -> ft.Control:
        switch = ft.Switch(value=on, on_change=self.console.handler(lambda: on_change(not on)))
        named = ft.Semantics(content=switch, label=label, identifier=label, container=True)
        return ft.Row([self.named(label, detail), named], key=f"{label} switch")

    def stepper(
        self,
        label: str,
        value: int,
        on_change: Callable[[int], object],
        least: int,
        most: int,
        detail: str = "",
    ) -> ft.Control:
        def step(sign: str, to: int) -> ft.Control:
            allowed = least <= to <= most
            act = (lambda: on_change(to)) if allowed else None
            name, tone = f"{label}: {sign}", "plain" if allowed else "refused"
            return self.button(sign, act, name=name, tone=tone, counter=name)

        number = ft.Container(self.text(str(value), LEAD, bold=True, centre=True), width=44)
        return ft.Row(
            [self.named(label, detail), step("−", value - 1), number, step("+", value + 1)], spacing=4
        )
