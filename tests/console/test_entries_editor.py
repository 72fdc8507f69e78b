"""Settings that are lists of entries, over Flet's protocol against the real server."""


def settings_of_latest(reader):
    reader.forget()
    with reader.sitting(reader.journal.games()[0].id) as sitting:
        return sitting.world.settings


def add_kind(gm, name, price, *keys):
    gm.tap("Add a kind of stand")
    gm.fill("Name", name)
    gm.fill("Price", price)
    gm.tap(*keys, "Done")


def test_troops_and_a_kingdoms_bonus_are_made_in_the_editor_and_reach_the_game(at, reader):
    gm = at("/new/ayla")
    gm.tap("All settings", "The club's own troops")
    add_kind(gm, "elephants", "45", "Hit dice: +", "A hit makes it: Heavy infantry")
    add_kind(gm, "mistakes", "1")
    gm.tap("The club's own troops 2", "Remove")
    add_kind(gm, "towers", "25", "It moves", "Icon: Engine", "Move up")
    gm.sees("45 gold, 3 dice, a hit makes it heavy infantry")
    gm.tap("Kingdoms' bonuses", "Add a kingdom's bonus", "Kingdom: Ito", "Crossings: +")
    gm.fill("Income", "−5")
    gm.tap("Start the game")
    settings = settings_of_latest(reader)
    assert [tuple(settings.roster.troops[kind]) for kind in settings.roster.own] == [
        ("towers", "TO", 25, 2, None, False, "engine"),
        ("elephants", "EL", 45, 3, "heavy infantry", True, "elephant"),
    ]
    assert list(map(str, settings.kingdom_bonuses)) == ["Ito (−5 gold a turn and +1 to cross)"]


def test_an_endless_chain_and_a_bad_price_are_refused_with_the_cause_and_what_was_typed_stays(at, reader):
    gm = at("/new/ayla")
    gm.tap("All settings", "The club's own troops")
    add_kind(gm, "hydras", "lots")
    gm.tap("Start the game")
    gm.sees("The club's own troops: hydras: Price: it must be a whole number.")
    add_kind(gm, "heads", "5", "A hit makes it: Hydras")
    gm.tap("The club's own troops 1")
    gm.fill("Price", "50")
    gm.tap("A hit makes it: Heads")
    gm.sees("Hits turn hydras into heads, then hydras again, so the chain never ends.")
    gm.tap("A hit makes it: Destroyed", "Start the game")
    assert settings_of_latest(reader).roster.decline("heads") == ["heads", "hydras"]
