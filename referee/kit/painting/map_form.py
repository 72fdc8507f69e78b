"""Painting the map: place by place, or with one brush across many places."""

from dataclasses import replace
from typing import Generic

from referee.engine.blocks import Button, Choices, Draft, Text
from referee.engine.forms import Form
from referee.engine.scene import Icon, Scene
from referee.engine.words import listed
from referee.kit.painting.canvas import B
from referee.kit.painting.pad import idle_pad, label_of, pad, title
from referee.kit.painting.palette import Layer
from referee.kit.painting.position import LAND, Stack
from referee.kit.painting.sketch import Sketch
from referee.kit.painting.summary import totals

_ERASER = "eraser"
_HANDFUL = 5


def preview(sketch: Sketch[B]) -> Scene:
    """The painting, with whatever is only assumed drawn faint."""
    canvas, world = sketch.canvas, sketch.canvas.world.model_copy()
    canvas.lay(world, sketch.position)
    scene = canvas.scene(world)
    for place in world.board.at:
        stack, tokens = sketch.land(place), scene.spots[place].tokens
        assumed = len(tokens) if stack is None else int(canvas.layers[LAND].assumes(stack))
        tokens[:assumed] = [replace(token, faint=True) for token in tokens[:assumed]]
    return scene


class MapForm(Generic[B]):
    def __init__(self, sketch: Sketch[B]) -> None:
        self.sketch, self.canvas = sketch, sketch.canvas
        self.board, self.land = sketch.canvas.world.board, sketch.canvas.layers[LAND]
        brush = sketch.cursor.brush
        on_offer = brush in (_ERASER, *self.canvas.layers) or brush.partition(" ")[2] in self.land.kind
        self.brush = brush if on_offer else ""
        self.name = self.canvas.owners[sketch.owner]

    def form(self, onward: Button) -> Form:
        sketch = self.sketch
        form = self._with_a_brush() if self.brush else self._by_place()
        form.blocks = [self._owners(), *form.blocks, totals(sketch)]
        label, brush = ("By place", None) if self.brush else ("Brushes", LAND)
        other_way = Button(label, sketch.go(brush=brush, origin=None))
        form.actions = [sketch.take_back(), other_way, onward]
        form.scene = preview(sketch)
        form.page = f"{self.brush} {sketch.cursor.origin}" if self.brush else sketch.cursor.chosen
        return form

    def _owners(self) -> Choices:
        # The chosen place is let go, so that the next player's pieces can't land in it.
        go, held = self.sketch.go, self.sketch.owner
        buttons = [
            Button(
                name, go(owner=owner, chosen=None), owner=owner, selected=owner == held, key=f"for {owner}"
            )
            for owner, name in self.canvas.owners.items()
        ]
        return Choices("", buttons, 2 if len(buttons) in (2, 4) else 3)

    def _button(self, site: str, edit: Draft) -> Button:
        land = self.sketch.land(site)
        return Button(self.board.called(site), edit, owner=land.owner if land else "")

    def _by_place(self) -> Form:
        sketch, chosen, one = self.sketch, self.sketch.chosen, self.canvas.territory[0]
        whose = f"of {self.name}'s" if sketch.owner in self.canvas.world.seats else f"for “{self.name}”"
        form = Form(f"Tap a {one} {whose}.")
        if chosen:
            form.prompt = (
                f"What is in {title(sketch, chosen)}?" if chosen.layer == LAND else title(sketch, chosen)
            )
            form.blocks, form.chosen = pad(sketch, chosen), [chosen.site]
        else:
            beyond = [f"“{layer.title}”" for layer in self.canvas.layers.values() if layer.id != LAND]
            hint = f"Then give what stands in it, and tap the next. {self.canvas.unpainted}"
            more = "Under “Brushes”, each tap on the map paints an owner or a piece."
            more += f" There you will also find {listed([*beyond, 'the eraser'])}."
            form.blocks = [*idle_pad(sketch), Text(hint), Text(more, "muted")]
        for place in self.board.at:
            # A tap on painted land only chooses it, so that looking at it again can't spoil it.
            stack = sketch.land(place) or Stack(place=place, owner=sketch.owner)
            form.places[place] = self._button(place, sketch.put(stack) | sketch.choose(stack))
        for stack in sketch.stacks.values():
            if stack.site not in form.places and self.canvas.layers[stack.layer].kinds:
                form.places[stack.site] = self._button(stack.site, sketch.choose(stack))
        return form

    def _with_a_brush(self) -> Form:
        if self.brush == _ERASER:
            form = self._erasing()
        elif self.brush == LAND:
            form = self._giving_land()
        elif (layer := self.canvas.layers.get(self.brush)) is None:
            form = self._adding()
        elif layer.kinds and self.sketch.owner not in self.canvas.world.seats:
            form = Form(f"{layer.title}: first choose a player.")
        else:
            form = self._crossing(layer) if layer.on == "crossing" else self._beyond_land(layer)
        form.blocks.insert(0, self._brushes())
        return form

    def _brushes(self) -> Choices:
        def brush(label: str, brush: str, icon: Icon) -> Button:
            edit = self.sketch.go(brush=brush, origin=None)
            return Button(label, edit, icon=icon, selected=brush == self.brush, key=f"brush {brush}")

        buttons = [brush("Land", LAND, "flag")]
        for kind in self.land.kinds:
            if kind.id == self.land.typed:
                buttons += [brush(f"+{count}", f"{count} {kind.id}", kind.icon) for count in (1, _HANDFUL)]
            elif not kind.like:
                buttons.append(brush(label_of(kind), f"1 {kind.id}", kind.icon))
        buttons += [brush(each.title, each.id, each.icon) for each in self.canvas.layers.values()][1:]
        return Choices("Brush", [*buttons, brush("Eraser", _ERASER, "cross")])

    def _giving_land(self) -> Form:
        sketch = self.sketch
        form = Form(f"Each tap gives a {self.canvas.territory[0]} to {self.name}.")
        for place in self.board.at:
            stack = (sketch.land(place) or Stack(place=place)).model_copy(update={"owner": sketch.owner})
            form.places[place] = self._button(place, sketch.put(stack) | sketch.go(chosen=stack.key))
        return form

    def _adding(self) -> Form:
        sketch = self.sketch
        count, _, brush = self.brush.partition(" ")
        kind = self.land.kind[brush]
        does = (
            f"puts “{label_of(kind)}” on, or takes it off"
            if kind.most == 1
            else f"adds {kind.named(int(count))}"
        )
        form = Form(f"Each tap {does}.", [Text(f"Land that isn't painted yet goes to {self.name}.", "muted")])
        for place in self.board.at:
            stack = sketch.land(place) or Stack(place=place, owner=sketch.owner)
            change = -1 if kind.most == 1 and stack.count(brush) else int(count)
            form.places[place] = self._button(
                place, sketch.add(stack, {brush: change}) | sketch.go(chosen=stack.key)
            )
            form.places[place].counts = kind.most > 1
        return form

    def _erasing(self) -> Form:
        stacks: dict[str, list[Stack]] = {place: [] for place in self.board.at}
        for stack in self.sketch.stacks.values():
            stacks.setdefault(stack.site, []).append(stack)
        places = {site: self._button(site, self.sketch.erase(there)) for site, there in stacks.items()}
        return Form("Each tap clears a place.", places=places)

    def _opening(self, layer: Layer, place: str, towards: str = "") -> Draft:
        """Start a stack, or find the one that is there, and put it on the pad."""
        stack = Stack(layer=layer.id, place=place, towards=towards, owner=self.sketch.owner)
        stack = self.sketch.stacks.get(stack.key, stack)
        return self.sketch.put(stack) | self.sketch.choose(stack)

    def _beyond_land(self, layer: Layer) -> Form:
        sketch, form = self.sketch, Form(layer.prompt.format(name=self.name))
        for place, _ in self.canvas.sites(layer):
            if layer.kinds:
                edit = self._opening(layer, place)
            else:
                stack = Stack(layer=layer.id, place=place)
                edit = sketch.erase([stack]) if stack.key in sketch.stacks else sketch.put(stack)
            form.places[place] = self._button(place, edit)
        return form

    def _crossing(self, layer: Layer) -> Form:
        origin, sites = self.sketch.cursor.origin, self.canvas.sites(layer)
        if not origin:
            places = {place: self._button(place, self.sketch.go(origin=place)) for place, _ in sites}
            return Form(layer.prompt.format(name=self.name), places=places)
        places = {b: self._button(b, self._opening(layer, a, b)) for a, b in sites if a == origin}
        places[origin] = self._button(origin, self.sketch.go(origin=None))
        return Form(f"From {self.board.called(origin)}, towards where?", places=places, chosen=[origin])
