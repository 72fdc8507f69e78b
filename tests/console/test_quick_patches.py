import dataclasses
from random import Random

import flet as ft
import pytest
from flet.controls import object_patch

from referee.console.flet_compat.quick_patches import take_short_cuts


def a_page(rng, depth=0):
    if depth > 3 or rng.random() < 0.2:
        leaves = [
            ft.Text(rng.choice("abc")),
            ft.Button(ft.Text("a"), on_click=print),
            ft.Image("a", width=2),
        ]
        return rng.choice(leaves)
    key = rng.choice([None, "one", "other"])
    if rng.random() < 0.5:
        return ft.Container(a_page(rng, depth + 1), padding=rng.choice([None, ft.Padding.all(2)]), key=key)
    parts = [a_page(rng, depth + 1) for _ in range(rng.randrange(4))]
    for number, part in enumerate(parts):
        part.key = rng.choice([None, f"part {number}", f"new {number}"])
    return ft.Column(parts, key=key)


def patches(seed):
    """What Flet would send, and whom it would mount and unmount, as a page is built again and again."""
    rng, root, told = Random(seed), ft.Column(), []

    def named(value):
        return (value._c, value._i - root._i) if isinstance(value, ft.BaseControl) else repr(value)

    for turn in range(6):
        root.controls = [ft.Container(a_page(rng), key="page")]
        root.spacing = rng.choice([10, 4])
        patch, added, removed = object_patch.ObjectPatch.from_diff(
            root if turn else None, root, ft.BaseControl
        )
        steps = sorted(f"{step['op']} {step['path']} {type(step.get('value'))}" for step in patch.patch)
        parents = sorted((named(control), named(control.parent)) for control in added if control.parent)
        told.append((steps, parents, sorted(map(named, removed))))
    return told


@pytest.mark.parametrize("seed", range(12))
def test_flet_makes_the_same_patches_with_the_short_cuts_as_without(monkeypatch, seed):
    monkeypatch.setattr(object_patch, "dataclasses", dataclasses)
    plain = patches(seed)
    take_short_cuts()
    assert object_patch.dataclasses is not dataclasses
    assert patches(seed) == plain
    assert any(parents for _, parents, _ in plain)
