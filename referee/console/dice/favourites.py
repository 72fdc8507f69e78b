"""The sheets on which a favourite roll or a custom die is named."""

import re
from functools import partial

import flet as ft

from referee.club.dice import FAVOURITES
from referee.console.shell import Console
from referee.engine.errors import Refusal
from referee.kit.dice_expressions import parse_dice
from referee.kit.handful import Favourite
from referee.table.opening import clean_name

_FACES = ("-1", *map(str, range(11)))


def show_favourite(console: Console, dice: str = "", name: str = "", key: str = "") -> None:
    ui, typed = console.ui, {"name": name, "dice": dice}

    def keep() -> None:
        _keep(console, typed["name"] or typed["dice"], typed["dice"], key)

    def build() -> list[ft.Control]:
        naming = ui.field("Its name", typed["name"], partial(typed.__setitem__, "name"), on_submit=keep)
        return [
            ft.Container(naming, padding=ft.Padding.only(top=6)),
            ui.field(
                "Its dice", typed["dice"], partial(typed.__setitem__, "dice"), hint="2d6+1", verbatim=True
            ),
            ui.button("Keep it", keep, tone="primary"),
        ]

    console.show("A favourite roll", build)


def show_custom_die(console: Console, faces: str = "", name: str = "", key: str = "") -> None:
    ui, typed = console.ui, {"name": name, "faces": faces}

    def words() -> list[str]:
        return re.findall(r"[^\s,;]+", typed["faces"])

    def add(face: str) -> None:
        typed["faces"] = " ".join([*words(), face])

    def back() -> None:
        typed["faces"] = " ".join(words()[:-1])

    def keep() -> None:
        if len(words()) < 2:
            raise Refusal("A die needs two faces or more.")
        _keep(console, typed["name"], f"d{{{','.join(words())}}}", key)

    def build() -> list[ft.Control]:
        naming = ui.field("Its name", typed["name"], partial(typed.__setitem__, "name"))
        keys = [
            ui.button(face.replace("-", "−"), partial(add, face), fill=True, counter=face, id=f"face {face}")
            for face in _FACES
        ]
        return [
            ft.Container(naming, padding=ft.Padding.only(top=6)),
            ui.field("Its faces", typed["faces"], partial(typed.__setitem__, "faces"), hint="0 0 1 2"),
            ui.grid(keys, 6),
            ui.button("Take the last face off", back, tone="quiet", counter="back"),
            ui.button("Keep it", keep, tone="primary"),
        ]

    console.show("A custom die", build)


def _keep(console: Console, name: str, dice: str, key: str) -> None:
    favourite = Favourite(dice=str(parse_dice(dice)), name=clean_name(name))
    FAVOURITES.keep(console.venue.table.club, favourite, key)
    console.close()
