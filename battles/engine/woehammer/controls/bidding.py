"""The secret bid that opens a round."""

from collections.abc import Iterator

from battles.engine.core.fleet import OPPONENT
from battles.engine.core.matches.prompts import Json, Offer, counted
from battles.engine.core.matches.questions import Question
from battles.engine.woehammer.battle import fleet_bonus
from battles.engine.woehammer.decisions import Bid
from battles.engine.woehammer.ships import ORDERS_A_ROUND


class BidQuestion(Question[Bid]):
    kind, rule, control, confirm = "bid", "WH2", "number", "Seal the bid"
    secret = sealed = True

    @property
    def last_sealed(self) -> bool:
        return self.decision.side == "b"

    def prompt(self) -> str:
        return "How many orders do you bid to act first?"

    def notes(self) -> Iterator[str]:
        table, side = self.decision.table, self.decision.side
        yield (
            f"You have {counted(table.orders[side], 'order')}, and your ships can use "
            f"{ORDERS_A_ROUND * len(table.fleets[side])}. "
            f"The enemy has {table.orders[OPPONENT[side]]}."
        )
        if table.house.initiative:
            yield "The higher bid is +1 to hit until one of its orders fails. Both bids are spent."
        for who, whose in ((side, "Your"), (OPPONENT[side], "Their")):
            if bonus := fleet_bonus(table.fleets[who], "bid"):
                yield f"{whose} bid counts as {bonus} higher, unless it is 0."

    def listed(self) -> range:
        return range(self.decision.table.orders[self.decision.side] + 1)

    def read(self, data: Json) -> Json:
        return data

    def offer(self, answer: int) -> Offer:
        left = self.decision.table.orders[self.decision.side] - answer
        return Offer(
            answer=answer, label=f"Bid {answer}", detail=f"Leaves {counted(left, 'order')}"
        )
