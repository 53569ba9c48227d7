"""Starting, stopping and applying studies, for pages, the API and other apps alike."""

from collections.abc import Mapping

import msgspec
from django.db import transaction
from django.http import Http404
from django.utils import timezone
from msgspec.structs import replace

from battles.engine.analysis import fill
from battles.engine.analysis.check import crewed, squadron
from battles.engine.analysis.forecast import Trials
from battles.engine.analysis.measuring import Measuring, require_measurable
from battles.engine.analysis.mission_forecast import fleets_for
from battles.engine.core import fleet as engine
from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import write_design, write_fleet
from battles.engine.core.missions.file import write_mission
from battles.engine.core.missions.mission import Mission as EngineMission
from battles.engine.core.play import prepare
from battles.engine.core.ruleset import RuleSet, Setup
from battles.ownership import hold_account
from fleet.accounts.models import User
from fleet.collection.designs.models import Design
from fleet.collection.fleets.models import Fleet
from fleet.collection.fleets.services import require_game
from fleet.collection.fleets.ships import add_ships, designs_for
from fleet.collection.missions.models import Mission
from fleet.collection.missions.services import update_mission
from fleet.collection.trait_editor.services import aboard
from fleet.collection.traits.models import OwnTrait
from fleet.play.lab.checks import DesignQuestion, FleetQuestion
from fleet.play.lab.measurements import show_on
from fleet.play.lab.models import Method, Status, Study
from fleet.play.lab.questions import (
    SEED,
    Berth,
    FillQuestion,
    ForecastQuestion,
    MissionQuestion,
)
from fleet.play.lab.starting import find_study, require_room, start_study
from fleet.play.lab.tasks import open_lanes
from fleet.play.simulated.fighting import field_fleets

MAX_TRIALS = 10_000
MAX_DESIGNS = 60
TEST_BATTLES, FEWEST_TEST_BATTLES = 200, 40
TEST_SHIPS = 2400
"""A large mission is tested in fewer battles, which hold this many ships between them."""


def cancel_study(*, user: User, study: Study) -> None:
    running = Study.objects.owned_by(user).filter(pk=study.pk, status=Status.RUNNING)
    running.update(status=Status.CANCELLED)


@transaction.atomic
def resume_study(*, user: User, study: Study) -> Study:
    """Carry on with a study that was cancelled or failed, from the parts that are done."""
    hold_account(user.pk)
    study = study.locked_for(user)
    if study.resumable:
        require_room(user)
        study.status, study.failure, study.advanced = Status.RUNNING, "", timezone.now()
        study.save(update_fields=["status", "failure", "advanced"])
        open_lanes(study)
    return study


def start_forecast(
    *,
    user: User,
    a: Fleet,
    b: Fleet,
    trials: int,
    scenario: str | None = None,
    options: Mapping[str, object] | None = None,
    mission: EngineMission | None = None,
    seed: int | None = None,
) -> Study:
    """Forecast two fleets that the user can see."""
    if not 1 <= trials <= MAX_TRIALS:
        raise BadInput(f"ask for 1 to {MAX_TRIALS:,}.", field="trials")
    setup = field_fleets(a, b, scenario, options, mission=mission)
    question = _forecast_question(setup, SEED if seed is None else seed, trials)
    return start_study(user, a.rules, Method.FORECAST, f"{a} against {b}", question)


def _forecast_question(setup: Setup, seed: int, trials: int) -> ForecastQuestion:
    question = ForecastQuestion(
        a=write_fleet(setup.fleets["a"]),
        b=write_fleet(setup.fleets["b"]),
        scenario=setup.scenario.key,
        options=dict(setup.options),
        seed=seed,
        trials=trials,
        ships=tuple(
            Berth(e.id, e.side, e.ship.design.name, e.ship.crew["pilot"].name, e.points)
            for e in setup.entrants
        ),
        mission=write_mission(setup.mission) if setup.mission else None,
    )
    Trials.of(setup, question.seeds).setup()
    return question


def start_mission_test(*, user: User, mission: Mission) -> Study:
    """Forecast a mission that the user can see, between stock fleets of its two shares."""
    rules, content = mission.rules, mission.playable()
    fleets = zip(engine.SIDES, fleets_for(rules, content), strict=True)
    a, b = (replace(fleet, name=content.side_name(side)) for side, fleet in fleets)
    setup = prepare(rules, a, b, mission=content)
    trials = min(TEST_BATTLES, max(FEWEST_TEST_BATTLES, TEST_SHIPS // len(setup.entrants)))
    battles = _forecast_question(setup, SEED, trials)
    question = MissionQuestion(mission_id=mission.pk, battles=battles)
    return start_study(user, rules, Method.MISSION, mission.name, question)


def make_even(*, user: User, study: Study) -> Mission:
    """Give the second side of a tested mission the share that the test suggests."""
    if not (even := study.even_share):
        raise BadInput("This study suggests no share.")
    if not (mission := study.mission):
        raise BadInput("The mission has changed or gone since this test. Test it again.")
    content = mission.snapshot()
    content = replace(content, b=replace(content.b, share=even.share))
    return update_mission(user=user, mission=mission, content=content, revision=mission.revision)


def _prices(rules: RuleSet, fleet: engine.Fleet, copies: int = 1) -> dict[str, int]:
    measuring = Measuring.of(rules, fleet)
    return {
        "price": measuring.points // copies,
        "ships": copies,
        "adjusted_by": measuring.points - measuring.formula - measuring.unplayed,
        "unplayed": measuring.unplayed,
    }


def _design_question(rules: RuleSet, design: engine.Design) -> DesignQuestion:
    fleet = squadron(rules, crewed(rules, design))
    return DesignQuestion(design=write_design(design), **_prices(rules, fleet, len(fleet.ships)))


def start_check(*, user: User, rules: RuleSet, design: engine.Design) -> Study:
    """Check a design's price, or find the user's check of it. `lab/study_panel.html` shows it."""
    return start_study(user, rules, Method.CHECK, design.name, _design_question(rules, design))


def start_trait_check(*, user: User, trait: OwnTrait, design: engine.Design) -> Study:
    """Check the price that a design would have if it bore one of the user's own traits."""
    name = f"{design.name} with {trait}"[: engine.MAX_NAME].strip()
    tried = replace(aboard(trait.rules, trait.snapshot(), design), name=name)
    return start_check(user=user, rules=trait.rules, design=tried)


def find_check(*, user: User, rules: RuleSet, design: engine.Design) -> Study | None:
    """The user's latest check of exactly this design under these rules, if they have one."""
    try:
        return find_study(user, rules, _design_question(rules, design))
    except BadInput:
        return None


@transaction.atomic
def start_fleet_check(*, user: User, fleet: Fleet) -> Study:
    """Measure a fleet that the user can see."""
    rules, content = fleet.rules, fleet.snapshot()
    require_measurable(rules, content)
    question = FleetQuestion(fleet=write_fleet(content), **_prices(rules, content))
    study = start_study(user, rules, Method.FLEET, fleet.name, question)
    show_on(fleet.pk)
    return study


def _designs_for(user: User, fleet: Fleet, own_only: bool) -> list[Design]:
    """The fleet's own designs first, then the user's newest, then stock; no design twice.

    A fleet that is built from a list gets that list's, unsaved.
    """
    if fleet.edition:
        listed = fleet.edition.listings.items()
        return [Design(pk=pk, game=fleet.game, **Design.columns(s.design)) for pk, s in listed]
    designs = Design.objects.filter(game=fleet.game)
    offered = [ship.design for ship in fleet.ships.all()]
    offered += designs.owned_by(user).order_by("-created")[:MAX_DESIGNS]
    if not own_only:
        offered += designs.stock()
    elif not offered:
        cause = f"you have no designs of your own for {fleet.rules.name} yet."
        raise BadInput(cause, field="own_only")
    distinct: dict[bytes, Design] = {}
    for design in offered:
        distinct.setdefault(msgspec.json.encode(design.snapshot()), design)
    return list(distinct.values())


def start_fill(
    *, user: User, fleet: Fleet, opponent: Fleet | None = None, own_only: bool = False
) -> Study:
    """Find and rank ways to spend the rest of the points of one of the user's fleets."""
    if not fleet.is_owned_by(user):
        raise Http404("There is no such fleet.")
    if opponent:
        require_game(fleet.game, opponent)
        field_fleets(opponent, opponent)
    if fleet.appraisal.bills and not fleet.appraisal.legal:
        raise BadInput("Mend the fleet’s problems first.", *fleet.appraisal.problems)
    designs, snapshot = _designs_for(user, fleet, own_only), fleet.snapshot()
    army = fleet.edition.army if fleet.edition else None
    found = fill.fillings(fleet.rules, snapshot, [d.snapshot() for d in designs], SEED, army)
    used = sorted({hire.design for filling in found for hire in filling})
    question = FillQuestion(
        fleet_id=fleet.pk,
        fleet=write_fleet(snapshot),
        points=fleet.appraisal.points,
        opponent=write_fleet(opponent.snapshot()) if opponent else None,
        design_ids=tuple(designs[place].pk for place in used),
        designs=tuple(write_design(designs[place].snapshot()) for place in used),
        fillings=tuple(
            tuple(replace(hire, design=used.index(hire.design)) for hire in filling)
            for filling in found
        ),
    )
    return start_study(user, fleet.rules, Method.FILL, fleet.name, question)


@transaction.atomic
def apply_filling(*, user: User, study: Study, number: int) -> Fleet:
    """Add a suggestion's ships, with new crews. A second click finds the fleet changed."""
    if study.method != Method.FILL or not 0 <= number < len(study.question.fillings):
        raise Http404("There is no such suggestion.")
    question: FillQuestion = study.question
    hold_account(user.pk)
    fleet = Fleet.objects.whole().owned_by(user).find(question.fleet_id)
    if study.outdated or write_fleet(fleet.snapshot()) != question.fleet:
        raise BadInput("The fleet has changed since these suggestions were made. Ask for new ones.")
    filling = question.fillings[number]
    offers = {question.design_ids[hire.design]: question.designs[hire.design] for hire in filling}
    contents = _contents_of(user, fleet, list(offers))
    for pk, offered in offers.items():
        if pk not in contents or write_design(contents[pk]) != offered:
            raise BadInput(f"{offered['name']} has changed since it was suggested. Ask again.")
    designs = designs_for(user, fleet, list(offers))
    hires = [(designs[question.design_ids[hire.design]], hire.skill) for hire in filling]
    add_ships(user=user, fleet=fleet, hires=hires)
    return Fleet.objects.find(fleet.pk)


def _contents_of(user: User, fleet: Fleet, design_ids: list[str]) -> dict[str, engine.Design]:
    designs = Design.objects.visible_to(user).filter(pk__in=design_ids)
    listings = fleet.edition.listings if fleet.edition else {}
    listed = {pk: listing.design for pk, listing in listings.items()}
    return {design.pk: design.snapshot() for design in designs} | listed
