"""The pad for the chosen place: a tap for each piece, and a keypad for those that come in numbers."""

from functools import partial

from referee.engine.blocks import Block, Button, Choices, Draft, Row, Text
from referee.engine.errors import Refusal
from referee.engine.words import sentence
from referee.kit.painting.canvas import B
from referee.kit.painting.palette import Kind, Layer
from referee.kit.painting.position import LAND, Stack
from referee.kit.painting.sketch import Sketch


def label_of(kind: Kind) -> str:
    return kind.short or sentence(kind.one)


def idle_pad(sketch: Sketch[B]) -> list[Block]:
    """With no place chosen the keys stay where they are, ready for a quick finger."""
    rows = _keys(sketch, Stack(place=""), sketch.canvas.layers[LAND])
    for button in (button for row in rows for button in row.buttons):
        button.edit, button.refusal = {}, Refusal(f"First tap a {sketch.canvas.territory[0]} on the map.")
    return [*rows]


def pad(sketch: Sketch[B], stack: Stack) -> list[Block]:
    """What is tapped again and again comes first, so that nothing above it grows and moves it."""
    layer = sketch.canvas.layers[stack.layer]
    blocks: list[Block] = []
    if stack.layer == LAND and stack.owner != sketch.owner:
        give = sketch.put(stack.model_copy(update={"owner": sketch.owner}))
        label = f"Give it to {sketch.canvas.owners[sketch.owner]}"
        blocks.append(Choices("", [Button(label, give, owner=sketch.owner, key="give")], 1))
    blocks += _keys(sketch, stack, layer)
    blocks.append(_heading(sketch, stack, layer))
    blocks += [
        Text(finding.text, "warning" if finding.impossible else "muted", finding.rule)
        for finding in sketch.findings
        if finding.stack and finding.stack.key == stack.key
    ]
    held = layer.filled(stack)
    blocks += [
        _row(sketch, stack, kind) for kind in layer.kinds if held.count(kind.id) and _has_row(layer, kind)
    ]
    if ways := _ways_out(sketch, stack):
        blocks.append(Choices("Setting out from here", ways, len(ways)))
    others = [
        Button(title(sketch, other), sketch.choose(other), owner=other.owner, key=f"beside {other.key}")
        for other in sketch.stacks.values()
        if other.site == stack.site and other is not stack
    ]
    if others:
        blocks.append(Choices("Also here", others, 1))
    return blocks


def _keys(sketch: Sketch[B], stack: Stack, layer: Layer) -> list[Choices]:
    rows = [_keypad(sketch, stack, layer.kind[layer.typed])] if layer.typed else []
    if pieces := [_piece(sketch, stack, k) for k in layer.kinds if k.id != layer.typed and not k.like]:
        rows.append(Choices("", pieces, 2 if len(pieces) == 4 else min(len(pieces), 3)))
    return rows


def _ways_out(sketch: Sketch[B], stack: Stack) -> list[Button]:
    if stack.layer != LAND or stack.owner not in sketch.canvas.world.seats:
        return []
    edit = partial(sketch.go, origin=stack.place, owner=stack.owner)
    return [
        Button(layer.title, edit(brush=layer.id), icon=layer.icon, key=f"out {layer.id}")
        for layer in sketch.canvas.layers.values()
        if layer.on == "crossing" and any(place == stack.place for place, _ in sketch.canvas.sites(layer))
    ]


def title(sketch: Sketch[B], stack: Stack) -> str:
    called, layer = sketch.canvas.world.board.called, sketch.canvas.layers[stack.layer]
    where = f"{called(stack.place)} to {called(stack.towards)}" if stack.towards else called(stack.place)
    return where if stack.layer == LAND else f"{layer.title}: {where}"


def _heading(sketch: Sketch[B], stack: Stack, layer: Layer) -> Row:
    holds = sentence(layer.described(layer.filled(stack)))
    if layer.assumes(stack):
        holds += ", unless you say"
    erase = Button("Erase", sketch.erase([stack]), key="erase", counts=False)
    return Row(title(sketch, stack), detail=holds, owner=stack.owner, buttons=[erase])


def _keypad(sketch: Sketch[B], stack: Stack, kind: Kind) -> Choices:
    def put(count: int) -> Draft:
        return sketch.put(stack.model_copy(update={"counts": stack.counts | {kind.id: count}}))

    return sketch.keypad("", stack.count(kind.id), kind.most, put)


def _piece(sketch: Sketch[B], stack: Stack, kind: Kind) -> Button:
    on = kind.most == 1 and bool(stack.count(kind.id))
    edit = sketch.add(stack, {kind.id: -1 if on else 1})
    return Button(
        label_of(kind), edit, icon=kind.icon, selected=on, key=f"add {kind.id}", counts=kind.most > 1
    )


def _has_row(layer: Layer, kind: Kind) -> bool:
    """A number is typed again, and what there is only one of is tapped again."""
    return bool(kind.changes or kind.like) or (kind.id != layer.typed and kind.most > 1)


def _row(sketch: Sketch[B], stack: Stack, kind: Kind) -> Row:
    layer = sketch.canvas.layers[stack.layer]
    held = layer.filled(stack)
    buttons = [
        Button(label, sketch.add(held, {kind.id: -1, other: 1}), key=f"make {kind.id} {other}", counts=False)
        for label, other in kind.changes.items()
    ]
    if stack.count(kind.id):
        buttons.append(Button("−", sketch.add(stack, {kind.id: -1}), key=f"less {kind.id}"))
    return Row(sentence(kind.named(held.count(kind.id))), icon=kind.icon, buttons=buttons)
