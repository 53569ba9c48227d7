from django.urls import reverse

from battles.engine.registry import GAMES
from fleet.collection.fleets.models import Fleet
from fleet.collection.pilots.forms import PilotForm
from fleet.collection.pilots.models import Pilot
from fleet.collection.pilots.services import free_callsign
from fleet.play.simulated.fighting import fight_fleets
from tests.forms import as_shown


def enlist(client, rules, **fields):
    data = as_shown(PilotForm(rules)) | {"name": "Wren", "status": "active"} | fields
    return client.post(reverse("pilots:new", args=[rules.key]), data)


def test_a_recruit_has_a_rank_and_talents(visit, owner, rules):
    talent, top = rules.talents[0], rules.ranks[-1]
    enlist(visit(owner), rules, skill=top.key, traits=[talent.key])
    pilot = Pilot.objects.get(owner=owner)
    assert (pilot.name, pilot.rank, pilot.talents) == ("Wren", top, [talent])


def test_too_many_talents_for_the_rank_are_refused_with_the_cause(visit, owner, rules):
    talents = [talent.key for talent in rules.talents]
    page = enlist(visit(owner), rules, skill=rules.ranks[0].key, traits=talents)
    assert "Too many talents" in page.text
    assert not Pilot.objects.filter(owner=owner).exists()


def test_generated_names_never_repeat_even_when_the_list_runs_out(owner):
    rules = GAMES["eagles"]
    count = len(set(rules.stock.callsigns)) + 3
    for _ in range(count):
        Pilot.objects.create(owner=owner, game="eagles", name=free_callsign(owner, rules))
    assert len({pilot.name for pilot in Pilot.objects.owned_by(owner)}) == count


def test_the_roster_agrees_with_the_reports(visit, owner, fleet):
    fleet, enemy = (
        Fleet.objects.whole().find(fleet.pk),
        Fleet.objects.stock().filter(game="eagles")[1],
    )
    reports = [fight_fleets(user=owner, a=fleet, b=enemy, seed=seed).report for seed in range(3)]
    for pilot, _, colours, *record in visit(owner).get(reverse("pilots:list")).context["rows"]:
        flown = [s for r in reports for s in r.ships if (s.side, s.pilot) == ("a", pilot.name)]
        assert record == [3, sum(ship.kills for ship in flown)]
        assert (pilot.status, colours) == ("active", fleet.colours)


def test_a_pilot_on_both_sides_of_a_battle_has_both_sorties(visit, owner, fleet):
    fight_fleets(user=owner, a=fleet, b=fleet, seed=1)
    pilot = fleet.ships.first().crew["pilot"]
    history = visit(owner).get(pilot.get_absolute_url()).context["page"]
    assert sorted(sortie.ship for sortie in history) == ["a1", "b1"]
