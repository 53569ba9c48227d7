from collections.abc import Iterable, Mapping

from django.http import HttpRequest, HttpResponse

from battles.engine.core.deployment import DEPLOYMENT
from battles.engine.core.ruleset import RuleSet
from fleet.accounts.models import User
from fleet.campaigns.fixtures.missions import scenario_of
from fleet.campaigns.formats.base import Discounts, Format
from fleet.campaigns.formats.operation import chapters, opening, state, urls, views
from fleet.campaigns.formats.operation.models import OperationCopy
from fleet.campaigns.formats.operation.plan import enemies
from fleet.campaigns.formats.operation.plan.problems import plan_problems
from fleet.campaigns.models import Campaign, Entry, Fixture
from fleet.campaigns.season.log import Supply
from fleet.campaigns.season.squadron import Squadron
from fleet.campaigns.season.standings import Line


class OperationFormat(Format):
    key, name, a_name = "operation", "Operation", "An operation"
    description = "Operation: a story against the computer, flown alone or side by side"
    settings = ("operation",)
    ignores = ("scenarios", "days", "auto_resolve", "underdog")
    most_entries = 64
    has_rounds = False
    has_leader = False
    ranked_by = ("a victorious ending", "chapters won", "fewer chapters lost")
    how_to_play_on = "Every story is told. To let others fly it, open entries in the settings."
    front_tab = "Story"
    urls = urls.urlpatterns

    def choices(
        self, rules: RuleSet, user: User, campaign: Campaign | None
    ) -> Mapping[str, list[tuple[str, str]]]:
        return {"operation": opening.operations_on_offer(rules, user, campaign)}

    def apply_settings(self, user: User, campaign: Campaign) -> None:
        opening.take_operation(user, campaign)

    def hand_on(self, campaign: Campaign, season: Campaign) -> None:
        copy = OperationCopy.objects.get(campaign=campaign)
        opening.keep(season, copy.original, copy.content)

    def obstacles_to_moving(self, campaign: Campaign, rules: RuleSet) -> Iterable[str]:
        return (problem.sentence for problem in plan_problems(rules, state.plan_of(campaign)))

    def obstacle_to_reopening(self, fixture: Fixture) -> str:
        return chapters.obstacle_to_reopening(fixture)

    def options_for(self, fixture: Fixture) -> Mapping[str, object]:
        """The opening chapter starts in formation, so that a newcomer's first act is to fly."""
        scenario = scenario_of(fixture)
        is_opening = fixture.chapter == state.plan_of(fixture.campaign).chapters[0].key
        if is_opening and scenario and DEPLOYMENT in scenario.options:
            return {DEPLOYMENT.key: DEPLOYMENT.default}
        return {}

    def points_to_meet(self, squadron: Squadron) -> int:
        return enemies.points_to_meet(squadron)

    def garrison(self, fixture: Fixture, even_points: int) -> Squadron:
        """Players of one strength meet the same ships, so that a club can compare."""
        campaign = fixture.campaign
        plan = state.plan_of(campaign)
        chapter = next(each for each in plan.chapters if each.key == fixture.chapter)
        return enemies.raise_enemy(campaign.rules, plan, chapter, even_points, campaign.pk)

    def rank(self, campaign: Campaign, lines: Mapping[str, Line]) -> list[Line]:
        journeys = state.journeys_of(campaign)
        raised = set(
            campaign.entries.filter(status=Entry.Status.GARRISON).values_list("pk", flat=True)
        )
        players = (line for line in lines.values() if line.entry not in raised)
        return sorted(players, key=lambda line: journeys[line.entry].standing, reverse=True)

    def shared_ranks(self, campaign: Campaign) -> Mapping[str, int]:
        journeys = state.journeys_of(campaign)
        return state.ranks(journeys, campaign.standings.values_list("entry", flat=True))

    def has_champion(self, campaign: Campaign) -> bool:
        return any(journey.is_won for journey in state.journeys_of(campaign).values())

    def review(self, campaign: Campaign) -> None:
        chapters.review(campaign)

    def discounts(self, campaign: Campaign) -> Discounts:
        journeys = state.journeys_of(campaign).values()
        return Discounts(
            set_aside={result for journey in journeys for result in journey.set_aside},
            repeats={s.outcome.result for each in journeys for s in each.steps if s.is_repeat},
        )

    def supplies(self, campaign: Campaign) -> Iterable[tuple[str, int, Supply]]:
        return state.rewards_in(campaign)

    def front_page(self, request: HttpRequest, campaign: Campaign) -> HttpResponse:
        return views.front_page(request, campaign)

    def summary(self, campaign: Campaign, limit: str) -> str:
        return f"An operation for {campaign.rules.name}{limit}."


FORMAT = OperationFormat()
