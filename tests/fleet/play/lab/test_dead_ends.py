"""Every page of the lab says what it did, and offers only what will work."""

import pytest
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.core.errors import BadInput
from battles.engine.registry import GAMES
from fleet.collection.designs.models import Design
from fleet.collection.fleets.services import create_fleet, import_fleet
from fleet.play.lab import services
from fleet.play.lab.models import Study
from fleet.sharing.services import share
from tests.tasks import run_tasks


def test_the_odds_button_works_on_a_design_shared_by_link(visit, owner, pair):
    design = share(user=owner, thing=Design.objects.owned_by(owner).first(), visibility="unlisted")
    odds = f"{reverse('lab:odds', args=[design.game])}?attacker={design.pk}"
    assert f"{odds}&amp;key={design.share_key}" in visit().get(design.share_url).text
    page = visit().get(f"{odds}&key={design.share_key}")
    assert page.context["odds"]
    assert f'name="key" value="{design.share_key}"' in page.text
    assert not visit().get(odds).context["odds"]


def test_only_my_own_designs_never_suggests_stock(visit, owner):
    empty = create_fleet(user=owner, game="eagles", name="Empty", points_limit=200)
    page = visit(owner).post(reverse("lab:fill", args=[empty.pk]), {"own_only": "on"})
    assert "no designs of your own" in page.context["form"].errors["own_only"][0]


def test_an_applied_fill_offers_new_suggestions_and_not_the_old(visit, owner, pair):
    study, client = services.start_fill(user=owner, fleet=pair), visit(owner)
    services.cancel_study(user=owner, study=study)
    assert "Add to the fleet" in client.get(study.get_absolute_url()).text
    client.post(apply := reverse("lab:apply", args=[study.pk, 0]))
    page = client.post(apply, follow=True)
    assert (page.status_code, "Add to the fleet" in page.text) == (200, False)
    assert reverse("lab:fill", args=[pair.pk]) in page.text
    pair.delete()
    assert "has been deleted" in client.get(study.get_absolute_url()).text


def test_a_cancelled_study_can_be_run_again(visit, owner, forecast):
    services.cancel_study(user=owner, study=forecast)
    run_tasks()
    resume = reverse("lab:resume", args=[forecast.pk])
    assert resume in visit(owner).get(forecast.get_absolute_url()).text
    for _ in range(2):
        visit(owner).post(resume)
    run_tasks()
    study = Study.objects.get(pk=forecast.pk)
    assert (study.status, study.findings.trials) == ("done", 20)


def test_a_forecast_shows_its_scenarios_options(visit, owner):
    whole = GAMES["eagles"].stock.fleets[0]
    fleet = import_fleet(user=owner, content=replace(whole, ships=whole.ships[:2]))
    asked = {"scenario": "escort", "options": {"charge": 2}}
    study = services.start_forecast(user=owner, a=fleet, b=fleet, trials=2, **asked)
    run_tasks()
    assert "Ship under escort: 2" in visit(owner).get(study.get_absolute_url()).text


def test_a_fault_in_an_option_is_told_by_its_label_and_not_its_key(owner, fleet):
    asked = {"scenario": "escort", "options": {"charge": 9}}
    with pytest.raises(BadInput, match=r"^options\.charge: ") as caught:
        services.start_forecast(user=owner, a=fleet, b=fleet, trials=2, **asked)
    assert caught.value.text == f"Ship under escort: {fleet} has no ship 9; it has 4."
