"""The palette, as Flet's own controls need it."""

import flet as ft

from referee.drawing.palette import BODY, Theme


def flet_theme(theme: Theme) -> ft.Theme:
    scheme = ft.ColorScheme(
        primary=theme.accent,
        on_primary=theme.on_accent,
        secondary=theme.brass,
        secondary_container=theme.well,
        surface=theme.card,
        on_surface=theme.ink,
        on_surface_variant=theme.muted,
        surface_container=theme.card,
        surface_container_highest=theme.well,
        outline=theme.muted,
        outline_variant=theme.line,
        error=theme.danger,
    )
    # Set here once, since a style on every text doubles what has to be compared and sent.
    words = ft.TextStyle(size=BODY, height=1.25, letter_spacing=0, color=theme.ink)
    return ft.Theme(
        text_theme=ft.TextTheme(body_medium=words, label_large=words),
        color_scheme=scheme,
        scaffold_bgcolor=theme.page,
        visual_density=ft.VisualDensity.STANDARD,
        font_family="Roboto",
    )
