"""Starting a faction's check, and taking its advice."""

from django.http import Http404

from battles.engine.analysis.break_even import Results
from battles.engine.analysis.faction_check import FactionCheck
from battles.engine.core.army_lists.file import write_army
from battles.engine.core.army_lists.limits import army_problems
from battles.engine.core.army_lists.lists import ArmyList, Listing
from battles.engine.core.errors import BadInput
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import ARMIES
from fleet.accounts.models import User
from fleet.collection.army_lists.drafts import editing, read_draft
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.services import require_game
from fleet.play.lab.advice import Buy, FactionReport
from fleet.play.lab.checks import FactionQuestion
from fleet.play.lab.models import Method, Study
from fleet.play.lab.starting import start_study


def list_seen(user: User, faction: Faction) -> tuple[ArmyList, list[str]]:
    """Give its owner a faction's draft and anyone else its latest edition, with design ids."""
    if faction.is_owned_by(user):
        draft = read_draft(faction)
        return draft.army, draft.design_ids
    if edition := faction.editions.first():
        return edition.army, edition.design_ids
    return ArmyList(game=faction.game, faction=faction.snapshot()), []


def _require_playable(rules: RuleSet, army: ArmyList) -> None:
    if problems := list(army_problems(rules, army)):
        raise BadInput(f"{army.name} cannot be checked yet.", *problems)


def start_faction_check(*, user: User, faction: Faction, against: Faction | None = None) -> Study:
    """Check a faction that the user can see, against a rival or else against each stock faction."""
    rules, (army, design_ids) = faction.rules, list_seen(user, faction)
    rivals = [each for each in ARMIES if each.game == rules.key and each != army]
    _require_playable(rules, army)
    if against:
        require_game(rules.key, against)
        rivals = [list_seen(user, against)[0]]
        _require_playable(rules, rivals[0])
    question = FactionQuestion(
        faction_id=faction.pk,
        army=write_army(army),
        design_ids=tuple(design_ids),
        rivals=tuple(map(write_army, rivals)),
        parts=FactionCheck(rules, army, rivals, Results()).likely_parts,
    )
    return start_study(user, rules, Method.FACTION, army.name, question)


def latest_faction_check(*, user: User, faction: Faction) -> Study | None:
    studies = Study.objects.owned_by(user).filter(method=Method.FACTION)
    return studies.filter(asked__faction_id=faction.pk).order_by("-advanced").first()


def as_checked(report: FactionReport, buy: Buy, army: ArmyList, ids: list[str]) -> Listing | None:
    """Find a ship in a later state of its faction, if it still plays as it did when checked."""
    if buy.design_id not in ids or army.faction.traits != report.army.faction.traits:
        return None
    now, then = army.ships[ids.index(buy.design_id)], buy.listing
    plays = [(s.design.stats, s.design.traits, s.design.weapons, s.crew) for s in (now, then)]
    return now if plays[0] == plays[1] else None


def take_advice(*, user: User, study: Study, design_id: str) -> Faction:
    """Adjust the price of a ship of the user's faction, as its check advises."""
    report = study.findings
    buys = report.ships if isinstance(report, FactionReport) else []
    buy = next((each for each in buys if each.design_id == design_id), None)
    if not isinstance(report, FactionReport) or not buy or buy.advice is None:
        raise Http404("This check gives no such advice.")
    faction = Faction.objects.owned_by(user).find(study.question.faction_id)
    with editing(user, faction) as parts:
        army, ids = list_seen(user, faction.locked_for(user))
        if study.outdated or not as_checked(report, buy, army, ids):
            raise BadInput(f"{buy.listing.name} has changed since this check. Check it again.")
        parts["army_list"][ids.index(design_id)]["adjust"] = buy.advice
    return faction
