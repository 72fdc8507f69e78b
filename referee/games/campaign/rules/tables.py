"""Rolling a contact on one of the club's tables (O15). The umpire then enters what the result comes to."""

from typing import Literal

from pydantic import Field

from referee import kit
from referee.games.campaign.world import CampaignWorld, Steps
from referee.kit.dice_tables import BorrowTables


class Borrow(BorrowTables[CampaignWorld], saved_as="campaign.Borrow"):
    site: str
    then: kit.AnyStep

    def carry_out(self, world: CampaignWorld, answer: list[kit.DiceTable], say: kit.Say) -> Steps:
        return [ChooseTable(site=self.site, then=self.then, tables=[*answer, ENCOUNTER])]


class Choice(kit.Model):
    table: int = 0
    column: int = 0
    modifier: int = Field(default=0, ge=-99, le=99)


Choosing = Choice | Literal["back"]


class ChooseTable(kit.Decide[CampaignWorld, Choosing], saved_as="campaign.ChooseTable"):
    site: str
    then: kit.AnyStep
    tables: list[kit.DiceTable]

    def ask(self, world: CampaignWorld) -> kit.Decision:
        return self.decision(kit.GM, "umpiring", secret=True)

    def check_answer(self, world: CampaignWorld, answer: Choosing) -> None:
        if isinstance(answer, Choice):
            if answer.table not in range(len(self.tables)):
                raise kit.RuleError("O15", "Choose one of the tables.")
            self.tables[answer.table].check_column(answer.column)

    def carry_out(self, world: CampaignWorld, answer: Choosing, say: kit.Say) -> Steps:
        if answer == "back":
            return []
        return [RollOnTable(site=self.site, table=self.tables[answer.table], choice=answer), self.then]


class RollOnTable(kit.RollDice[CampaignWorld], saved_as="campaign.RollOnTable"):
    site: str
    table: kit.DiceTable
    choice: Choice

    def ask(self, world: CampaignWorld) -> kit.Roll:
        return self.table.roll(kit.GM, f"contact/{self.site}", secret=True)

    def results(self, world: CampaignWorld) -> list[kit.Outcomes]:
        return self.table.expression.results()

    def carry_out(self, world: CampaignWorld, rolled: kit.Rolled, say: kit.Say) -> Steps:
        contact, column, modifier = world.contact_at(self.site), self.choice.column, self.choice.modifier
        self.table.tell(say, rolled, column, modifier, to=contact.told, until_end=True, rule="O15")
        contact.roll = self.table.wording(self.table.expression.total(rolled), column, modifier)
        return []


_ENCOUNTERS = [
    (2, 4, "The weaker side wins, and the stronger loses a quarter and falls back"),
    (5, 7, "A draw, in which each side loses a tenth"),
    (8, 10, "The stronger side wins, and the weaker loses a quarter and falls back"),
    (11, 12, "A rout, in which the weaker side loses half and falls back"),
]
ENCOUNTER = kit.DiceTable(
    name="Encounter",
    dice="2d6",
    rows=[kit.TableRow(low=a, high=b, results=[text]) for a, b, text in _ENCOUNTERS],
)
"""For a club that has no table of its own yet."""
