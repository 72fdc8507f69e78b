"""What a piece of public news means for one player, by the position as it stands now."""

from referee.engine.events import BattleEnded, Captured, Event, Moved, Noted, Promoted
from referee.engine.words import counted
from referee.games.ayla.rules.income import has_capital, home_size
from referee.games.ayla.rules.standings import needs
from referee.games.ayla.rules.unrest import desertion_table, is_troubled
from referee.games.ayla.settings import KING, RANKS
from referee.games.ayla.world import AylaWorld


def stakes(world: AylaWorld, seat: str, event: Event) -> str:
    if not world.plays(seat) or world.winners is not None:
        return ""
    match event:
        case Captured() if event.loser == seat and world.holder(event.place) != seat:
            return _of_loss(world, seat, event.place)
        case Captured() if event.winner == seat and world.holder(event.place) == seat:
            return _of_gain(world, seat, event.place)
        case BattleEnded() if event.winner == seat and (goal := needs(world, seat)):
            won = counted(world.realms[seat].victories, "victory", "victories")
            return f"You have {won}, and {goal.rank} takes {goal.victories}."
        case Promoted() if event.seat == seat and (goal := needs(world, seat)):
            return f"{goal.rank} takes {goal.in_words}."
        case Promoted() if world.plays(event.seat) and world.realms[event.seat].rank == KING - 1:
            return f"One more promotion makes {world.name(event.seat)} {RANKS[KING]}, which ends the game."
        case Moved() if event.owner == seat and event.target in world.hung:
            if world.holder(event.target) == seat:
                return "Until it moves again, it defends neither province and can be ambushed from either."
        case Noted(kind="unrest") if is_troubled(world.settings, world.unrest):
            return desertion_table(world.settings, world.unrest)
    return ""


def _of_loss(world: AylaWorld, seat: str, place: str) -> str:
    settings, home = world.settings, world.realms[seat].home
    kingdom = world.board.at[place].continent
    if world.is_capital_of(seat, place) and not has_capital(world, seat):
        return (
            f"Until you retake it, you get a flat {settings.exile_income} gold a turn in place of your "
            "income roll; captured provinces still pay, and you keep your rank."
        )
    if sum(province.owner == seat for province in world.provinces.values()) == 1 and world.held(seat):
        return f"{world.called(world.held(seat)[0])} is your last province: lose that, and you are out."
    if kingdom != home:
        return (
            f"It no longer pays you {settings.captured_income} gold a turn, and the kingdom of "
            f"{world.kingdom_name(kingdom)} can't count towards your rank without it."
        )
    size = home_size(world, seat)
    if world.provinces[place].outlaws and has_capital(world, seat) and size < len(world.board.members[home]):
        return (
            "Until they are cleared, you can't raise troops there, and your income roll is for a home of "
            f"{counted(size, 'province')}."
        )
    return "You can't raise troops there until you retake it, but it costs you no income."


def _of_gain(world: AylaWorld, seat: str, place: str) -> str:
    kingdom = world.board.at[place].continent
    if world.is_capital_of(seat, place):
        return "You roll for your home's income, and can raise troops there again."
    if kingdom == world.realms[seat].home:
        return "You can raise troops there again."
    pays, name = f"It pays you {world.settings.captured_income} gold a turn", world.kingdom_name(kingdom)
    if missing := sum(world.holder(other) != seat for other in world.board.members[kingdom]):
        return f"{pays}, and you are {counted(missing, 'province')} short of the kingdom of {name}."
    return f"{pays}, and the kingdom of {name} counts towards your rank."
