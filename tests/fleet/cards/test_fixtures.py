"""The cards of each side of a fixture, as it will fly."""

from django.urls import reverse

from fleet.campaigns.fixtures.line_ups import line_ups_of
from tests.fleet.campaigns.formats.sector.front import Front
from tests.fleet.cards.proofs import pages, squeezed


def test_a_garrisons_cards_are_printed_until_the_game_is_played(organiser, visit):
    front = Front(organiser)
    fixture, client = front.attack(front.entries[0]), visit(front.entries[0].user)
    url = reverse("cards:fixture_pdf", args=[fixture.pk, "b"])
    assert url in client.get(fixture.get_absolute_url()).text

    sheets = pages(client.get(url).getvalue())
    printed = squeezed("".join(sheet.get_textpage().get_text_range() for sheet in sheets))
    garrison = line_ups_of(fixture)["b"].fleet
    for name in (garrison.name, *(ship.pilot.name for ship in garrison.ships)):
        assert squeezed(name).lower() in printed.lower()

    assert client.get(reverse("cards:fixture_pdf", args=[fixture.pk, "c"])).status_code == 404
    front.settle(fixture)
    assert client.get(url).status_code == 404
