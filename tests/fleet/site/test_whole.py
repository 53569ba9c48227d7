"""One fleet crosses every feature, and its author's own trait is there at each step."""

from io import BytesIO

from django.urls import reverse
from msgspec.structs import replace

from battles.engine.registry import ARMIES, GAMES
from fleet.accounts.services import delete_account
from fleet.campaigns.entries import joining
from fleet.campaigns.models import Result
from fleet.collection.fleets.models import Fleet
from fleet.exchange.archive.writing import write_archive
from tests.archives import import_archive
from tests.engine.own_traits.samples import own
from tests.fleet.campaigns.formats.sector.front import Front
from tests.fleet.campaigns.requisition.buying import buy
from tests.fleet.cards.proofs import pages, squeezed
from tests.fleet.collection.army_lists.lists import built, fresh, published
from tests.fleet.play.matches.tables import Bot

GALACTICA = GAMES["galactica"]
COLONIAL = next(army for army in ARMIES if army.game == GALACTICA.key)


def own_list():
    viper = next(ship for ship in COLONIAL.ships if ship.name == "Viper")
    design = replace(viper.design, traits=(own(name="Mirror Hull", evasion=1),))
    faction = replace(COLONIAL.faction, name="Glass Wing")
    return replace(COLONIAL, faction=faction, ships=(replace(viper, design=design),), aces=())


def printed(client, entry):
    pdf = client.get(reverse("cards:squadron_pdf", args=[entry.pk])).getvalue()
    return squeezed("".join(page.get_textpage().get_text_range() for page in pages(pdf)))


def test_a_list_is_entered_flown_promoted_printed_and_restored(
    owner, fellow, organiser, stranger, visit, api, monkeypatch
):
    monkeypatch.setattr("fleet.play.matches.models.randbelow", lambda limit: 7)
    fleet = built(fellow, published(owner, own_list()), "Viper", "Viper")
    front = Front(organiser, players=0, start=False, rules=GALACTICA, scenarios=["shuttle"])
    campaign, client = front.campaign, visit(fellow)
    entry, _ = joining.enter(user=fellow, campaign=campaign, fleet=fleet, invite=campaign.invite)
    front.guests("Aunt Wen")
    front.next_round()

    # The list's author leaves while the first attack is being flown.
    match = api(fellow).post("/api/v1/matches/fixture/", {"fixture": front.attack(entry).pk})
    delete_account(user=owner)
    assert Bot(api(fellow), match.json()["id"]).play()["status"] == "finished"
    assert b"Mirror Hull" in Result.objects.get().battle.report_json

    # Five games at the table earn a promotion, whoever was wounded, and the price of a ship.
    for _ in range(5):
        front.next_round()
        front.take(entry)
    career = entry.careers.filter(may_pick=True).first()
    assert f"Pick a talent for {career}" in client.get("/").text
    talent = front.squadron(entry).talents_on_offer(career.pilot)[0]
    client.post(
        reverse("campaigns:pick_talent", args=[entry.pk, career.pilot]), {"talent": talent.key}
    )
    buy(entry, "Buy a new Viper")
    front.next_round()
    table = client.get(reverse("cards:fixture_table", args=[front.attack(entry).pk]))
    ours = table.context["sides"][0].ships
    assert ["Mirror Hull" in repr(ship.card) for ship in ours] == [True] * 3
    cards = printed(client, entry)
    assert "MirrorHull" in cards
    assert squeezed(talent.name) in cards

    write_archive(fellow, archive := BytesIO())
    import_archive(user=stranger, data=archive.getvalue())
    restored = Fleet.objects.whole().get(owner=stranger)
    assert restored.snapshot() == fresh(fleet).snapshot()
    assert restored.edition.army == own_list()
    assert restored.appraisal.legal
