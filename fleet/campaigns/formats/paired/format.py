from collections.abc import Mapping, Sequence
from datetime import timedelta

from django.utils import timezone

from battles.engine.core.errors import BadInput
from fleet.accounts.models import User
from fleet.campaigns import notices
from fleet.campaigns.fixtures import life, missions, settling
from fleet.campaigns.fixtures.tasks import meet_round_deadline
from fleet.campaigns.formats.base import Format, Preset
from fleet.campaigns.formats.paired import draws
from fleet.campaigns.models import Campaign, Fixture, Result
from fleet.campaigns.permissions import note
from fleet.campaigns.recompute import fold_bracket, recompute
from fleet.campaigns.season.bracket import Pairing
from fleet.campaigns.season.standings import Line, by_points


class Paired(Format):
    """A subclass says how a round is drawn, and what breaks a tie."""

    settings = ("round_minutes", "top_cut")
    rounds_have_missions = True

    def draw(self, campaign: Campaign, players: list[str], number: int) -> list[Pairing]:
        raise NotImplementedError

    def most_byes(self, players: int) -> int:
        raise NotImplementedError

    def tiebreak(self, line: Line, lines: Mapping[str, Line]) -> int:
        raise NotImplementedError

    @property
    def presets(self) -> list[Preset]:
        return [Preset(self.key, self.description)]

    @property
    def template_folders(self) -> list[str]:
        return [self.key, "paired"]

    def last_round(self, campaign: Campaign) -> int:
        numbered = campaign.fixtures.exclude(round=None).order_by("-round")
        return numbered.values_list("round", flat=True).first() or 0

    def propose(self, campaign: Campaign, number: int) -> list[Pairing]:
        """The pairings that this round would have. Nothing is stored."""
        if bracket := fold_bracket(campaign):
            if bracket.is_over:
                raise BadInput("The knockout rounds are over.")
            if not bracket.is_ready(stage := campaign.stage_of(number)):
                raise BadInput("Settle all of this knockout round before the next is drawn.")
            return bracket.pairings(stage)
        if len(players := draws.players(campaign)) < 2:
            raise BadInput("A round needs at least two players.")
        return self.draw(campaign, players, number)

    def fits(self, campaign: Campaign, number: int, pairings: Sequence[Pairing]) -> bool:
        """Whether these could be that round: every player once, or just what the bracket says."""
        if campaign.seeds:
            return list(pairings) == self.propose(campaign, number)
        drawn = [entry for pair in pairings for entry in pair if entry is not None]
        has_everyone = len(drawn) > 1 and sorted(drawn) == sorted(draws.players(campaign))
        return has_everyone and sum(b is None for _, b in pairings) <= self.most_byes(len(drawn))

    def start_round(self, user: User, campaign: Campaign, number: int, scenario: str) -> None:
        self.publish(user, campaign, number, scenario, self.propose(campaign, number))

    def publish(
        self,
        user: User,
        campaign: Campaign,
        number: int,
        scenario: str,
        pairings: Sequence[Pairing],
    ) -> None:
        entries = campaign.entries.select_related("user").in_bulk()
        knockout = bool(campaign.seeds)
        # A briefed mission was copied with its briefing, and its author may have changed it since.
        if scenario != (briefed := missions.briefed(campaign, number)):
            missions.bring(user, campaign, scenario)
        mission = missions.choose(campaign, scenario or briefed, number - 1)
        terms = {"round": number, **mission}
        note(campaign, user, f"{{actor}} paired {campaign.round_phrase(number)}.", news=True)
        deadline = None if campaign.is_event else timezone.now() + timedelta(days=campaign.days)
        games = (
            terms
            | {"a": entries[a], "b": entries[b] if b else None, "knockout": knockout}
            | ({"table": table if campaign.is_event else None, "deadline": deadline} if b else {})
            for table, (a, b) in enumerate(sorted(pairings, key=lambda pair: pair[1] is None), 1)
        )
        fixtures = life.begin_all(campaign, games)
        notices.paired(campaign, number, fixtures)
        for fixture in fixtures:
            if fixture.b is not None:
                if not (fixture.a.is_active and fixture.b.is_active):
                    settling.abandon(fixture)
            elif self.byes_score and not knockout:
                settling.award(fixture, fixture.a, Result.Kind.BYE)
            else:
                life.move(fixture, Fixture.State.SETTLED)
        if deadline:
            meet_round_deadline.using(run_after=deadline).enqueue(campaign.pk, number)
            notices.warn_before(deadline, campaign, fixtures)
        recompute(campaign, [])

    def rank(self, campaign: Campaign, lines: Mapping[str, Line]) -> list[Line]:
        """Those who made the cut come first, in the order in which the bracket places them."""
        for line in lines.values():
            line.tiebreak = self.tiebreak(line, lines)
        placings = bracket.placings() if (bracket := fold_bracket(campaign)) else []
        rest = (line for entry, line in lines.items() if entry not in placings)
        return [lines[entry] for entry in placings] + by_points(rest)


def pairing_rules(campaign: Campaign, lacks: str) -> Paired:
    """The campaign's format, if an organiser pairs its rounds. Any other `lacks` something."""
    if not isinstance(found := campaign.format_rules, Paired):
        raise BadInput(f"{found.a_name} has no rounds to pair, so it has no {lacks}.")
    return found
