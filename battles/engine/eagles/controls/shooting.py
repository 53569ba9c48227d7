"""The questions about a shot, for either side of it. Each answer shows the odds that it leaves."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from battles.engine.core.matches.prompts import (
    Json,
    Offer,
    counted,
    exactly,
    odds_in_words,
    percent,
)
from battles.engine.core.matches.questions import PASS, Listed, Pick
from battles.engine.eagles import decisions as ask
from battles.engine.eagles.cards import Card
from battles.engine.eagles.conditions import Shot
from battles.engine.eagles.controls.activating import CardQuestion
from battles.engine.eagles.odds import reaction_chance, shot_chances
from battles.engine.eagles.tabletop import Marker


def with_odds(offer: Offer, odds: dict[str, Fraction]) -> Offer:
    detail = f"{offer.detail} {odds_in_words(**odds)}".strip()
    return replace(offer, detail=detail, odds=exactly(**odds))


class ShotQuestion(Pick[Listed]):
    """Its answers are shots, written `{"weapon", "target", "aimed"}`. Weapons count from 1."""

    def write(self, answer: Shot | ask.Scan | None) -> Json:
        if isinstance(answer, Shot):
            weapon = answer.attacker.guns.index(answer.gun) + 1
            return {"weapon": weapon, "target": answer.target.id, "aimed": answer.aimed}
        if answer is None:
            return PASS
        subject = answer.subject
        return {"scan": subject.name if isinstance(subject, Marker) else subject.id}

    def shot_offer(self, shot: Shot) -> Offer:
        offer = Offer(
            answer=self.write(shot),
            label=f"{shot.gun.name}, aimed (2 actions)" if shot.aimed else shot.gun.name,
            ship=shot.target.id,
            group=f"{self.names[shot.target.id]}, at {shot.distance:.1f}″",
        )
        return with_odds(offer, shot_chances(shot))


class ActQuestion(ShotQuestion[ask.Act]):
    kind, rule = "act", "E8"

    @property
    def ship(self) -> str:
        return self.decision.ship.id

    def prompt(self) -> str:
        actions = counted(self.decision.actions, "action")
        return f"{self.names[self.ship]} has {actions} left. What now?"

    def listed(self) -> list[Shot | ask.Scan | None]:
        """Shots at one target stand together."""
        shots = [option for option in self.decision.options if isinstance(option, Shot)]
        rest = [option for option in self.decision.options if not isinstance(option, Shot)]
        return [*sorted(shots, key=lambda shot: (shot.distance, shot.target.id)), *rest]

    def offer(self, answer: Shot | ask.Scan | None) -> Offer:
        if answer is None:
            return Offer(answer=PASS, label="End the activation")
        if isinstance(answer, Shot):
            return self.shot_offer(answer)
        subject, written = answer.subject, self.write(answer)
        if isinstance(subject, Marker):
            return Offer(answer=written, label=f"Scan beacon {subject.name}", group="Scan")
        label = f"Lock on to {self.names[subject.id]}"
        return Offer(answer=written, label=label, ship=subject.id, group="Scan")


class SnapQuestion(ShotQuestion[ask.SnapShot]):
    kind, rule = "snap_shot", "EH7"

    @property
    def shot(self) -> Shot:
        return next(shot for shot in self.decision.options if shot)

    @property
    def ship(self) -> str:
        return self.shot.attacker.id

    def prompt(self) -> str:
        return (
            f"Does {self.names[self.ship]} take a snap shot at {self.names[self.shot.target.id]}?"
        )

    def notes(self) -> Iterator[str]:
        reacts = percent(reaction_chance(self.shot.attacker))
        yield f"It spends a reaction: {reacts} to react in time, and then these odds."

    def offer(self, answer: Shot | None) -> Offer:
        return self.shot_offer(answer) if answer else Offer(answer=PASS, label="Hold fire")


class ShotCardQuestion(CardQuestion[ask.PlayShotCard]):
    kind = "shot_card"

    @property
    def attacking(self) -> bool:
        return self.decision.shot.attacker.side == self.decision.side

    @property
    def ship(self) -> str:
        shot = self.decision.shot
        return (shot.attacker if self.attacking else shot.target).id

    def prompt(self) -> str:
        shot, names = self.decision.shot, self.names
        return f"{names[shot.attacker.id]} fires at {names[shot.target.id]}. Play a card?"

    def offer(self, answer: Card | None) -> Offer:
        own, played = [answer] if answer else [], self.decision.behind
        behind, against = (own, []) if self.attacking else (played, own)
        return with_odds(super().offer(answer), shot_chances(self.decision.shot, behind, against))


class DodgeQuestion(Pick[ask.Dodge]):
    kind, rule = "dodge", "EH7"

    @property
    def ship(self) -> str:
        return self.decision.shot.target.id

    def prompt(self) -> str:
        return f"A missile is closing on {self.names[self.ship]}. Dodge it?"

    def offer(self, answer: bool) -> Offer:
        dodge = self.decision
        odds = shot_chances(dodge.shot, dodge.behind, dodge.against, dodging=answer)
        label, detail = ("Dodge", "Spends a reaction.") if answer else ("Fly on", "")
        return with_odds(Offer(answer=answer, label=label, detail=detail), odds)
