"""The umpire's part of a turn. One who plays is shown no more than the work needs (O20)."""

from referee import kit
from referee.engine.words import percent
from referee.games.campaign.rules.contacts import Contacts, Settle, standing, unsettled
from referee.games.campaign.rules.march import Go, March, marchers
from referee.games.campaign.rules.tables import Choice, ChooseTable, Choosing
from referee.games.campaign.rules.turns import Reports, Sending, reckon, report_for, supply_list
from referee.games.campaign.screens import routes
from referee.games.campaign.screens.maps import route_in_words, true_map
from referee.games.campaign.screens.view import force_row, letter_row, report_blocks
from referee.games.campaign.world import CampaignWorld
from referee.kit.game import trial_copy

_LISTED_OPEN = 24


@March.add_form
def march_form(step: March, world: CampaignWorld, page: kit.Page[Go, routes.RouteDraft]) -> kit.Form:
    amended = page.draft.routes = world.possible(world.forces, page.draft.routes)
    forces = dict(world.forces)
    for key, route in amended.items():
        forces[key] = forces[key].model_copy()
        forces[key].follow(route)
    if page.draft.force in forces:
        form = routes.destination_form(world, forces, page)
        form.scene = true_map(world, forces)
        if (rest := {key: way for key, way in amended.items() if key != page.draft.force}) != amended:
            form.blocks.append(kit.Choices("", [kit.button("As ordered", page.start_over(routes=rest))]))
        return form
    prompt = "Read the orders. Tap a force to amend its route."
    if world.impulse:
        last = max((force.speed for force in world.forces.values()), default=world.impulse)
        prompt = f"Impulse {world.impulse} of {last}. Still marching: {len(marchers(world))}."
    form = kit.Form(prompt, rule="O7 O8", page="march", lit=[], still=True)
    letters = [posted.letter for posted in world.post.values() if posted.letter.turn == world.turn]
    form.blocks += [letter_row(world, letter) for letter in letters if letter.to == kit.GM]
    for owner in world.owners:
        if own := {key: force for key, force in forces.items() if force.owner == owner}:
            buttons = routes.force_buttons(world, own, page)
            for key, button in zip(own, buttons.buttons, strict=True):
                button.owner, button.icon = owner, ""
                if forces[key].route != (ordered := world.forces[key]).route:
                    button.detail += f". Ordered: {route_in_words(world, ordered)}"
            form.blocks.append(kit.Group(world.name(owner), [buttons], len(forces) > _LISTED_OPEN))
    form.places = routes.on_the_map(world, forces, page)
    form.scene = true_map(world, forces) if amended else None
    go = page.submit(
        "March on" if world.impulse else "March", Go(routes=amended), icon="move", tone="primary"
    )
    form.actions = [page.submit("One impulse", Go(routes=amended, one_impulse=True)), go]
    return form


_WAYS_EXPLAINED = (
    "With miniatures, on terrain that they pick",
    "Dice and a table of results",
    "You say who won, and the losses",
    "No battle this turn",
)


class ContactDraft(kit.DraftModel):
    site: str = ""


@Contacts.add_form
def contacts_form(step: Contacts, world: CampaignWorld, page: kit.Page[Settle, ContactDraft]) -> kit.Form:
    contacts = {contact.site: contact for contact in unsettled(world)}
    site = page.draft.site if page.draft.site in contacts else next(iter(contacts))
    contact = contacts[site]
    blocks = [force_row(world, world.forces[key]) for key in standing(world, contact)]
    ways = [
        page.submit("Fight it on the table", Settle(site=site, way="table"), icon="hill"),
        page.submit("Roll on a table", Settle(site=site, way="roll"), icon="dice"),
        page.submit("Rule on it", Settle(site=site, way="ruling"), icon="pencil"),
        page.submit("Leave them facing each other", Settle(site=site, way="leave"), icon="peace"),
    ]
    for way, detail in zip(ways, _WAYS_EXPLAINED, strict=True):
        way.detail = detail
    blocks.append(kit.Choices("", ways, 1))
    form = kit.Form(f"{world.title_of(contact)}.", blocks, rule="O12 O15", chosen=[site], page=site)
    if len(contacts) > 1:
        names = {each: world.called(each) for each in contacts}
        blocks.insert(0, kit.pick_one(f"{len(contacts)} to settle", names, site, page.sets("site")))
        form.places = kit.pick_place(world.board, contacts, page.sets("site"))
    return form


class TableDraft(kit.DraftModel, Choice):
    model_config = {"extra": "ignore"}


@ChooseTable.add_form
def table_form(step: ChooseTable, world: CampaignWorld, page: kit.Page[Choosing, TableDraft]) -> kit.Form:
    draft, names = page.draft, {number: table.name for number, table in enumerate(step.tables)}
    table = step.tables[draft.table]
    blocks = [force_row(world, world.forces[key]) for key in standing(world, world.contact_at(step.site))]
    blocks.append(kit.pick_one("Table", names, draft.table, page.sets("table", column=None)))
    if len(table.columns) > 1:
        columns = dict(enumerate(table.columns))
        blocks.append(kit.pick_one("Column", columns, draft.column, page.sets("column")))
    blocks.append(kit.number("Modifier", draft.modifier, page.sets("modifier"), least=-99, most=99))
    for row, chance in zip(table.rows, table.chances(draft.modifier), strict=True):
        blocks.append(kit.Row(row.span, percent(float(chance)), row.results[draft.column]))
    roll = page.submit(f"Roll {table.expression}", Choice(**dict(draft)), icon="dice", tone="primary")
    return kit.Form(
        f"Roll for {world.called(step.site)}.", blocks, [page.submit("Back", "back"), roll], "O15"
    )


@Reports.add_form
def reports_form(step: Reports, world: CampaignWorld, page: kit.Page[Sending]) -> kit.Form:
    prompt = "The reports are ready. “Tell a side” adds to one, true or not."
    form = kit.Form(prompt, rule="O18", page="reports")
    world = trial_copy(world)
    reckon(world, kit.Say(listening=False))
    if text := supply_list(world):
        form.blocks.append(kit.Text(f"{text} Apply the penalty.", "warning", "O17"))
    for seat in [] if world.settings.umpire_plays else world.seats:
        report = report_blocks(report_for(world, seat))
        form.blocks.append(kit.Group(f"{world.name(seat)}'s report", report, folded=True))
    form.blocks.append(kit.Text("To print or copy these reports, send them first.", "muted"))
    form.actions = [page.submit("Send the reports", "send", icon="scroll", tone="primary")]
    return form
