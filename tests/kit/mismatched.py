"""Steps for mypy to read. It must refuse each line that is marked, and no other."""

from referee import kit


class Market(kit.World):
    gold: int = 0


class Desert(kit.World):
    pass


class Bid(kit.Model):
    gold: int


class Sale(kit.Model):
    goods: str


Sales = kit.Answers[Sale]


class BidDraft(kit.DraftModel):
    gold: int = 1


class Sound(kit.Decide[Market, Bid]):
    def ask(self, world: Market) -> kit.Decision:
        return self.decision("red", "bid", unattended=Bid(gold=1))

    def check_answer(self, world: Market, answer: Bid) -> None: ...

    def carry_out(self, world: Market, answer: Bid, say: kit.Say) -> kit.Steps[Market]:
        return [Sound()]


class Elsewhere(kit.Automatic[Desert]):
    pass


class Unsound(kit.Decide[Market, Bid]):
    def ask(self, world: Market) -> kit.Decision:
        return self.decision("red", "bid", unattended=Sale(goods="salt"))  # refused

    def if_absent(self, world: Market) -> Sale:  # refused
        return Sale(goods="")

    def check_answer(self, world: Market, answer: Sale) -> None: ...  # refused

    def carry_out(self, world: Market, answer: Sale, say: kit.Say) -> kit.Steps[Market]:  # refused
        return [Elsewhere()]  # refused


class AsksForDice(kit.Decide[Market, Bid]):
    def ask(self, world: Market) -> kit.Roll:  # refused
        return kit.Roll("red", "dice", [])


class SealedSales(kit.Sealed[Market, Bid]):
    def carry_out(self, world: Market, answers: Sales, say: kit.Say) -> kit.Steps[Market]:  # refused
        return []


@Sound.add_form
def sound_form(step: Sound, world: Market, page: kit.Page[Bid, BidDraft]) -> kit.Form:
    page.submit("Bid", Bid(gold=page.draft.gold))
    page.submit("Sell", Sale(goods="salt"))  # refused
    page.submit_if_legal("Bid", 3)  # refused
    kit.number("Gold", 1, page.sends(lambda gold: Bid(gold=gold)))
    kit.number("Gold", 1, page.sends(lambda gold: Sale(goods=str(gold))))  # refused
    return kit.Form(page.draft.silver)  # refused


@Sound.add_form  # refused
def form_for_another_answer(step: Sound, world: Market, page: kit.Page[Sale]) -> kit.Form:
    return kit.Form("")


@Sound.add_form  # refused
def form_for_another_world(step: Sound, world: Desert, page: kit.Page[Bid]) -> kit.Form:
    return kit.no_such_name  # refused
