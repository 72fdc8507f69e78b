"""A side's orders, and its letters."""

from functools import partial

from referee import kit
from referee.engine.words import printable
from referee.games.campaign.rules.letters import WriteLetter, Written
from referee.games.campaign.rules.orders import Merge, Orders, Sheet, Split, as_ordered, still_possible
from referee.games.campaign.scenario import Force
from referee.games.campaign.screens import routes
from referee.games.campaign.screens.maps import icon_of, route_in_words, side_map
from referee.games.campaign.world import CampaignWorld


class OrderDraft(routes.RouteDraft):
    regroups: list[Split | Merge] = []
    taken: list[int] | None = None
    """While a force is being split."""
    name: str = ""
    words: str = ""


OrderPage = kit.Page[Sheet, OrderDraft]


@Orders.add_form
def order_form(step: Orders, world: CampaignWorld, page: OrderPage) -> kit.Form:
    seat, draft = page.key, page.draft
    written = Sheet(regroups=draft.regroups, routes=draft.routes, words=draft.words)
    sheet = still_possible(world, seat, written)
    draft.regroups, draft.routes = sheet.regroups, sheet.routes
    forces = as_ordered(world, seat, sheet)
    if draft.force not in forces:
        form = _sheet_form(world, forces, sheet, page)
    elif draft.taken is not None:
        form = _split_form(forces[draft.force], page)
    else:
        form = routes.destination_form(world, forces, page)
        form.blocks.append(_regrouping(forces, page))
    form.scene = side_map(world, seat, forces)
    return form


def _sheet_form(world: CampaignWorld, forces: dict[str, Force], sheet: Sheet, page: OrderPage) -> kit.Form:
    blocks: list[kit.Block] = [routes.force_buttons(world, forces, page)]
    if sheet.regroups:
        last = "split" if isinstance(sheet.regroups[-1], Split) else "merger"
        back = page.edit(regroups=sheet.regroups[:-1])
        blocks.append(kit.Choices("", [kit.button(f"Take back the last {last}", back, icon="retreat")]))
    words = kit.Field("words", "Anything else", lines=3)
    blocks.append(kit.Group("Words for the umpire", [words], folded=not sheet.words))
    lock = page.submit("Lock orders", sheet, {}, icon="lock", tone="primary")
    prompt = "Tap a force, and then where it goes." if forces else "You have no forces to order."
    places, whole = routes.on_the_map(world, forces, page), len(world.board.at) <= routes.SEEN_WHOLE
    return kit.Form(prompt, blocks, [lock], "O6", places, still=whole, lit=list(places))


def _regrouped(page: OrderPage, label: str, order: Split | Merge, then: str) -> kit.Button:
    regroups = [*page.draft.regroups, order]
    refusal = kit.refusal_of(lambda: page.check(Sheet.model_construct(regroups=regroups)))
    return kit.button(label, page.edit(regroups=regroups, force=then, taken=None, name=None), refusal=refusal)


def _regrouping(forces: dict[str, Force], page: OrderPage) -> kit.Choices:
    key = page.draft.force
    force = forces[key]
    buttons = [
        _regrouped(page, f"Take in {other.name}", Merge(force=each, into=key), key)
        for each, other in forces.items()
        if other.at == force.at and each != key
    ]
    if force.strength > 1:
        buttons.insert(0, kit.button("Split this force", page.edit(taken=[])))
    return kit.Choices("Regroup" if buttons else "", buttons)


def _split_form(force: Force, page: OrderPage) -> kit.Form:
    wanted = dict(enumerate(page.draft.taken or []))
    taken = [min(max(0, wanted.get(number, 0)), unit.strength) for number, unit in enumerate(force.units)]

    def taking(number: int, strength: int) -> kit.Draft:
        return page.edit(taken=[*taken[:number], strength, *taken[number + 1 :]])

    blocks: list[kit.Block] = []
    for number, unit in enumerate(force.units):
        row = kit.number(unit.name, taken[number], partial(taking, number), most=unit.strength)
        row.detail = f"of {unit.strength}"
        row.buttons.append(kit.button("All", taking(number, unit.strength)))
        blocks.append(row)
    blocks.append(kit.Field("name", "The new force's name"))
    leaving = next((unit.name for unit, count in zip(force.units, taken, strict=True) if count), force.name)
    name = printable(page.draft.name)[:60].strip() or leaving
    split = _regrouped(page, "Split them off", Split(force=page.draft.force, name=name, taken=taken), "")
    split.tone = "primary"
    actions = [kit.button("Back", page.edit(taken=None)), split]
    return kit.Form(f"Who leaves {force.name}?", blocks, actions, "O6", chosen=[force.at], roomy=True)


@Orders.add_receipt
def order_receipt(step: Orders, world: CampaignWorld, seat: str, sheet: Sheet) -> kit.Form:
    forces = as_ordered(world, seat, still_possible(world, seat, sheet))
    rows: list[kit.Block] = [
        kit.Row(f.name, "", route_in_words(world, f), icon_of(f)) for f in forces.values()
    ]
    if sheet.words.strip():
        rows.append(kit.Text(f"For the umpire: {sheet.words}", "muted"))
    return kit.Form("Your orders are locked.", rows, scene=side_map(world, seat, forces))


class LetterDraft(kit.DraftModel):
    to: str = ""
    text: str = ""


@WriteLetter.add_form
def letter_form(step: WriteLetter, world: CampaignWorld, page: kit.Page[Written, LetterDraft]) -> kit.Form:
    others = [seat for seat in world.seats if seat != step.seat]
    readers = kit.pick_owner("To", world, others, page.draft.to, page.sets("to"))
    readers.buttons.append(kit.button("The umpire", page.edit(to=kit.GM), selected=page.draft.to == kit.GM))
    pace = kit.counted(world.settings.courier, "border")
    how = f"A courier rides {pace} a turn." if world.settings.courier else "It is sent at once."
    warning = f"{how} The umpire can read any letter, hold it back or hand it to another side."
    send = page.submit("Send", Written(to=page.draft.to, text=page.draft.text), icon="move", tone="primary")
    blocks: list[kit.Block] = [readers, kit.Field("text", "Your letter", lines=5), kit.Text(warning, "muted")]
    return kit.Form("Write a letter.", blocks, [send], "O19", roomy=True)
