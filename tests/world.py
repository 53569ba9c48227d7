"""One of everything, all private, for the tests that visit every page and route."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from msgspec.structs import replace

from battles.engine.core.fleetfile import fleet_json
from fleet.accounts.models import issue_token
from fleet.campaigns.entries import joining
from fleet.campaigns.formats.sector import mapping
from fleet.campaigns.models import Result
from fleet.campaigns.organising import running
from fleet.campaigns.story.briefings import write_briefing
from fleet.collection.army_lists.editions import publish
from fleet.collection.designs.services import update_design
from fleet.collection.fleets.models import Fleet
from fleet.collection.pictures.uploads import reencode
from fleet.collection.trait_editor.services import keep_trait
from fleet.exchange.models import Preview
from fleet.play.lab import services as lab
from fleet.play.lab.models import Study
from fleet.play.simulated.fighting import fight_fleets
from tests.engine.own_traits.samples import MIRROR_HULL
from tests.fleet.campaigns.club import EAGLES, Club, homebrew
from tests.fleet.campaigns.formats.operation.story import Story, write
from tests.fleet.campaigns.formats.sector.front import Front
from tests.fleet.clubs.society import club_around
from tests.fleet.collection.army_lists.lists import built, published, toughen
from tests.fleet.collection.missions.samples import relay
from tests.fleet.play.matches.tables import between, invite
from tests.forms import picture_file


def _event(organiser, *players):
    """A one-day event in its first round, for the same players and three guests."""
    club = Club(organiser, "swiss", players=0, round_minutes=60)
    campaign, guest = club.campaign, club.guests("Ada", "Bartholomew Featherstonehaugh", "Cy")[0]
    for player in players:
        joining.enter(
            user=player.user, campaign=campaign, fleet=player.fleet, invite=campaign.invite
        )
    write_briefing(user=organiser, campaign=campaign, number=1, title="Doors open", text="Sit.")
    running.announce(user=organiser, campaign=campaign, text="Lunch is at one.")
    ids = {"event": campaign.pk, "announcement": campaign.notes.first().pk}
    return ids | {"paired": club.pair(1)[0].pk, "guest": guest.pk, "claim": guest.claim}


def _operation(organiser, entry):
    """An operation of the owner's, and a campaign in which they are flying another."""
    story = Story(organiser, players=0)
    hero = story.join(entry.user)
    story.fly(hero, "lost")
    ids = {"operation": write(entry.user), "story": story.campaign, "hero": hero}
    return {name: row.pk for name, row in (ids | {"chapter": story.fixture(hero)}).items()}


def _sectors(organiser, *players):
    """For the same players and a computer rival: a draft, and a sector in its first round."""
    draft, begun = (Front(organiser, players=0, rivals=1, start=False) for _ in range(2))
    for front in (draft, begun):
        campaign = front.campaign
        for player in players:
            entry, _ = joining.enter(
                user=player.user, campaign=campaign, fleet=player.fleet, invite=campaign.invite
            )
            front.entries.append(entry)
    mapping.redraw(user=organiser, campaign=draft.campaign)
    begun.next_round()
    begun.attack(begun.entries[1])
    target = begun.system(begun.war.targets(begun.entries[0].pk)[0])
    return {
        "sector": begun.campaign.pk,
        "target": target.pk,
        "draft": draft.campaign.pk,
        "system": draft.system(0).pk,
        "recruit": draft.entries[0].pk,
        "computer": draft.rivals[0].pk,
    }


def _army(owner):
    """A private list in its second edition, and a fleet that is still on the first."""
    edition = published(owner, visibility="private")
    fleet = built(owner, edition, "Merlin", "Pelican")
    toughen(edition)
    publish(user=owner, faction=edition.faction)
    ids = {"army": edition.faction_id, "edition": edition.pk}
    return ids | {"listing": edition.design_ids[0], "listed_fleet": fleet.pk}


def build_world(*, owner, fellow, organiser, visit):
    """The ids of the owner's things, and of a ladder that the organiser runs for both players."""
    club = Club(organiser, players=0, homebrew="approved")
    content = replace(EAGLES.stock.fleets[0], points_limit=2 * EAGLES.usual_points)
    entry, rival, third = club.join(owner, content), club.join(fellow), club.join()
    waiting = club.join(content=homebrew(content))
    fleet = Fleet.objects.whole().get(owner=owner)
    ship = fleet.ships.first()
    club.fight(club.challenge(entry, rival))
    pending = club.report(entry, rival, entry, photo=reencode(picture_file()))
    fixture = club.challenge(entry, third)
    club.let_deadlines_pass()
    design = update_design(
        user=owner,
        design=ship.design,
        content=ship.design.snapshot(),
        picture=reencode(picture_file()),
    )
    issue_token(user=owner, label="bot")
    upload = SimpleUploadedFile("fleet.json", fleet_json(content).encode())
    visit(owner).post(reverse("exchange:import_fleet"), {"file": upload})
    things = {
        "faction": fleet.faction,
        "design": design,
        "pilot": ship.crew["pilot"],
        "fleet": fleet,
        "ship": ship,
        "mission": relay(owner),
        "trait": keep_trait(user=owner, game="eagles", content=MIRROR_HULL),
        "battle": fight_fleets(user=owner, a=fleet, b=fleet, seed=1),
        "token": owner.tokens.first(),
        "preview": Preview.objects.get(),
        "campaign": club.campaign,
        "entry": entry,
        "rival": rival,
        "third": third,
        "pin": waiting.pins.get(),
        "fixture": fixture,
        "result": pending,
        "fought": Result.objects.get(kind="engine"),
        "check": lab.start_check(user=owner, rules=EAGLES, design=design.snapshot()),
        "fill": lab.start_fill(user=owner, fleet=fleet),
    }
    offer = invite(owner, EAGLES)
    things |= {"offer": offer, "match": between(owner, fellow, hints=True)}
    # These two would take long, and the lab runs only so many at once.
    Study.objects.update(status="cancelled")
    things["forecast"] = lab.start_forecast(user=owner, a=fleet, b=fleet, trials=10, seed=1)
    ids = {name: thing.pk for name, thing in things.items()} | {"offer_key": offer.invite}
    ids |= _event(organiser, entry, rival) | _army(owner) | _sectors(organiser, entry, rival)
    ids |= _operation(organiser, entry)
    ids["offer_key"] = offer.invite
    ids |= club_around(pending, owner, fellow)
    return ids | {"career": club.first_ship(entry)[1], "invite": club.campaign.invite}
