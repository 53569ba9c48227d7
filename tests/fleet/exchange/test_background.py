"""An archive that comes in a step at a time, and whatever happens between the steps."""

from datetime import timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.db.models.fields.files import FieldFile
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from battles.engine.core.errors import BadInput
from battles.engine.registry import GAMES
from battles.models import Battle
from fleet.accounts.models import User
from fleet.accounts.services import delete_account
from fleet.collection.army_lists.editions import copy_edition, publish
from fleet.collection.army_lists.models import Edition
from fleet.collection.designs.models import Design
from fleet.collection.factions.models import Faction
from fleet.collection.fleets.models import Fleet, Seat, Ship
from fleet.collection.fleets.services import create_fleet
from fleet.collection.pilots.models import Pilot, Sortie
from fleet.collection.things import delete_thing
from fleet.exchange import restoring, services
from fleet.exchange.archive import parts, staging
from fleet.exchange.archive.writing import write_archive
from fleet.exchange.models import Import
from fleet.exchange.restoring import continue_import, start_import
from fleet.exchange.rosters import Recruit, Roster
from fleet.hosting.housekeeping import prune
from tests.archives import import_archive
from tests.fleet.exchange.sheets import unzipped
from tests.fleet.exchange.test_archive import (
    archive_of,
    edited,
    everything,
    furnish,
    holdings,
)
from tests.tasks import run_tasks

EAGLES = GAMES["eagles"]
ACCOUNT, IMPORTS = reverse("exchange:account"), reverse("exchange:imports")


@pytest.fixture(autouse=True)
def one_step_a_turn(monkeypatch):
    monkeypatch.setattr(restoring, "FIRST_TURN_SECONDS", 0)
    monkeypatch.setattr(restoring, "TURN_SECONDS", 0)
    monkeypatch.setattr(staging, "BATCH_ENTRIES", 5)


@pytest.fixture
def archive(owner):
    furnish(owner, EAGLES)
    faction = copy_edition(user=owner, edition=Edition.objects.filter(game="eagles").first())
    create_fleet(
        user=owner, game="eagles", name="Listed", edition=publish(user=owner, faction=faction)
    )
    return archive_of(owner)


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    """Uploads are deleted once a transaction commits, which a test's never does."""
    return lambda: django_capture_on_commit_callbacks(execute=True)


def start(user, data):
    return start_import(user=user, file=SimpleUploadedFile("mine.zip", data))


def turns(job):
    """Yields between the steps, for as long as it is running."""
    while (job := Import.objects.get(pk=job.pk)).running:
        yield job
        continue_import.call(job.pk, user=job.owner_id)


def until_staged(job):
    return next(job for job in turns(job) if job.staged == job.total)


def within_reach(user):
    """Their things, and every row that refers to one."""
    return holdings(user), [
        Ship.objects.filter(design__owner=user).count(),
        Seat.objects.filter(pilot__owner=user).count(),
        Sortie.objects.filter(battle__owner=user).count(),
        Fleet.objects.filter(faction__owner=user).count(),
        Edition.objects.visible_to(user).count(),
    ]


def test_nothing_shows_until_everything_does(archive, owner, fellow, admin_client):
    before = within_reach(fellow)
    for job in turns(start(fellow, archive)):
        assert within_reach(fellow) == before
        if job.staged == job.total:
            listed = admin_client.get(reverse("admin:lists_fleet_changelist"), {"q": "Listed"})
            assert [fleet.owner for fleet in listed.context["cl"].result_list] == [owner]
    assert within_reach(fellow) == within_reach(owner)


def test_nothing_shows_on_what_the_user_has_already(archive, owner):
    whole = within_reach(owner)
    Fleet.objects.owned_by(owner).delete()
    Battle.objects.owned_by(owner).delete()
    Edition.objects.filter(faction__owner=owner).delete()
    before = within_reach(owner)
    for _ in turns(job := start(owner, archive)):
        assert within_reach(owner) == before
    run_tasks()
    job.refresh_from_db()
    assert dict(job.added) == {"fleet": 3, "battle": 1, "edition": 1}
    assert within_reach(owner) == whole


def test_what_is_deleted_or_published_meanwhile_breaks_nothing(archive, owner):
    whole = holdings(owner)
    Fleet.objects.owned_by(owner).delete()
    faction = Faction.objects.owned_by(owner).exclude(editions=None).get()
    faction.editions.all().delete()
    until_staged(start(owner, archive))
    publish(user=owner, faction=faction)
    for thing in (*Design.objects.owned_by(owner), *Pilot.objects.owned_by(owner)):
        delete_thing(user=owner, thing=thing)
    run_tasks()
    assert holdings(owner)[:5] == whole[:5]
    assert Fleet.objects.get(owner=owner, name="Listed").edition.faction is None


def test_housekeeping_leaves_an_import_alone(archive, owner, fellow):
    Faction.objects.owned_by(owner).exclude(editions=None).delete()
    archive, whole = archive_of(owner), holdings(owner)
    delete_account(user=owner)
    prune()
    for _ in turns(start(fellow, archive)):
        prune()
    assert holdings(fellow) == whole


def test_two_workers_on_one_import_and_two_imports_of_one_archive_double_nothing(
    archive, owner, fellow
):
    first, second = start(fellow, archive), start(fellow, archive)
    workers = [restoring._steps(job.pk) for job in (first, first, second)]
    while any([next(worker, True) is None for worker in workers]):  # noqa: C419 (each has a go)
        pass
    assert holdings(fellow) == holdings(owner)
    assert [bool(job.added) for job in Import.objects.all()] == [True, False]


def test_an_upload_that_is_overtaken_while_it_is_stored_waits_its_turn(
    archive, owner, fellow, monkeypatch
):
    save = FieldFile.save

    def overtaken(*arguments, **options):
        monkeypatch.setattr(FieldFile, "save", save)
        until_staged(start(fellow, archive))
        return save(*arguments, **options)

    monkeypatch.setattr(FieldFile, "save", overtaken)
    start(fellow, archive)
    for job in Import.objects.all():
        list(turns(job))
    assert holdings(fellow) == holdings(owner)


@pytest.mark.parametrize("ending", ["fault", "cancel", "account deleted", "given up"])
def test_one_that_does_not_finish_says_why_and_leaves_nothing(
    ending, archive, fellow, visit, settings, committing
):
    client = visit(fellow)
    rows, files = everything(settings)
    if ending == "fault":
        archive = edited(unzipped(archive), "account", ["fleets", -1, "name"], "")
    job = start(fellow, archive)
    next(job for job in turns(job) if job.staged > job.total - 5)
    with committing():
        if ending == "cancel":
            client.post(IMPORTS, {"cancel": job.pk})
        elif ending == "account deleted":
            delete_account(user=fellow)
            rows[User] -= 1
        elif ending == "given up":
            long_ago = timezone.now() - timedelta(days=2)
            Import.objects.update(created=long_ago, advanced=long_ago)
            prune()
        run_tasks()
    assert everything(settings) == (rows | {Import: 1}, files)
    said = {"fault": "fleets[2]: ", "cancel": "was cancelled", "given up": "could not finish"}
    assert said.get(ending, "") in client.get(ACCOUNT).text


def test_the_page_shows_progress_and_revives_an_import_whose_task_was_lost(
    archive, owner, fellow, stranger, visit
):
    client, body = visit(fellow), {"file": SimpleUploadedFile("a.zip", archive), "background": "y"}
    page = client.post(ACCOUNT, body, follow=True).text
    assert ("<progress" in page, "every 1s" in page, any(holdings(fellow))) == (True, True, False)
    assert "a.zip" not in visit(stranger).get(IMPORTS).text
    visit(stranger).post(IMPORTS, {"cancel": Import.objects.get().pk})
    DBTaskResult.objects.all().delete()
    Import.objects.update(advanced=timezone.now() - restoring.PATIENCE)
    client.get(IMPORTS)
    run_tasks()
    page = client.get(IMPORTS).text
    assert ("3 fleets" in page, "every 1s" in page) == (True, False)
    assert holdings(fellow) == holdings(owner)


def test_a_user_may_have_only_a_few_under_way(archive, fellow, settings):
    for _ in range(restoring.MAX_RUNNING):
        start(fellow, archive)
    before = everything(settings)
    with pytest.raises(BadInput, match="under way"):
        start(fellow, archive)
    assert everything(settings) == before


def test_a_collection_too_large_for_one_manifest_moves_in_parts(
    archive, owner, fellow, monkeypatch, committing
):
    [whole] = parts.parts_of(owner)
    assert len(unzipped(archive)["account.json"]) < whole.manifest_size
    monkeypatch.setattr(parts, "ROOM_IN_MANIFEST", whole.manifest_size // 3)
    shares = parts.parts_of(owner)
    assert len(shares) > 2
    with committing():
        for part in reversed(shares):
            write_archive(owner, file := BytesIO(), part)
            import_archive(user=fellow, data=file)
    assert within_reach(fellow) == within_reach(owner)
    assert not import_archive(user=fellow, data=archive)


def cadets(count):
    pilot = EAGLES.stock.fleets[0].ships[0].crew["pilot"]
    return Roster("eagles", (Recruit(pilot),) * count)


def test_handing_over_takes_as_many_queries_for_many_as_for_few(owner, fellow, stranger):
    counts = []
    for user, size in ((fellow, 1), (stranger, 30)):
        services.import_roster(user=owner, roster=cadets(size))
        job = until_staged(start(user, archive_of(owner)))
        with CaptureQueriesContext(connection) as queries:
            restoring._deliver(job)
        counts.append(len(queries))
        assert Pilot.objects.owned_by(user).count() == size
    assert counts[0] == counts[1]


def test_a_roster_that_another_import_overtakes_adds_no_one_twice(owner, monkeypatch):
    stage = services._stage

    def overtaken(*args):
        monkeypatch.setattr(services, "_stage", stage)
        staged = stage(*args)
        assert not Pilot.objects.owned_by(owner).exists()
        services.import_roster(user=owner, roster=cadets(2))
        return staged

    monkeypatch.setattr(services, "_stage", overtaken)
    assert [pilot.owner for pilot in services.import_roster(user=owner, roster=cadets(3))] == [
        owner
    ]
    assert (Pilot.objects.exclude(owner=None).count(), User.objects.count()) == (3, 1)


def test_a_deletion_that_is_cut_short_shows_nothing_and_housekeeping_ends_it(
    archive, owner, monkeypatch
):
    monkeypatch.setattr("fleet.accounts.services.finish", lambda steps: None)
    delete_account(user=owner)
    assert not Fleet.objects.public().exclude(owner=None).exists()
    [placeholder] = User.objects.all()
    User.objects.update(last_login=placeholder.last_login - timedelta(hours=1))
    prune()
    assert not User.objects.exists()
    assert not any(holdings(placeholder))
