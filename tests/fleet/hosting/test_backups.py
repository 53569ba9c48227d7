import threading
from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile

import msgspec
import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django_tasks_db.models import DBTaskResult
from PIL import Image

from battles.engine.core.errors import BadInput
from fleet.accounts.models import Invitation, Token, User, issue_token
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import update_design
from fleet.collection.fleets.models import Fleet
from fleet.collection.pictures.uploads import reencode
from fleet.hosting.backups import restoring, saving
from fleet.hosting.backups.archive import MANIFEST, checked_archive, new_archive
from fleet.hosting.schema import applied_migrations, is_behind
from fleet.play.lab.services import start_forecast
from fleet.play.simulated.fighting import fight_fleets
from tests.fleet.hosting.contents import contents
from tests.fleet.play.matches.tables import against


def paint(design, colour):
    Image.new("RGB", (8, 8), colour).save(pixels := BytesIO(), "PNG")
    picture = reencode(ContentFile(pixels.getvalue()))
    return update_design(
        user=design.owner, design=design, content=design.snapshot(), picture=picture
    )


def elsewhere(action):
    """Do something on another connection, and wait for it."""
    thread = threading.Thread(target=lambda: (action(), connection.close()))
    thread.start()
    thread.join()


def rewrite(path, change):
    """Change a backup's members."""
    with ZipFile(path) as old:
        members = {name: old.read(name) for name in old.namelist()}
    change(members)
    with new_archive(path) as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def edit_manifest(path, **changes):
    def edit(members):
        members[MANIFEST] = msgspec.json.encode(msgspec.json.decode(members[MANIFEST]) | changes)

    rewrite(path, edit)


@pytest.fixture
def design(readyroom, fleet):
    return paint(fleet.ships.first().design, "red")


@pytest.fixture
def file(readyroom, design, tmp_path):
    readyroom("backup", path := tmp_path / "site.zip")
    return path


def test_a_restore_brings_back_every_row_and_upload(readyroom, owner, fleet, design, tmp_path):
    fight_fleets(user=owner, a=fleet, b=fleet)
    against(owner)
    start_forecast(user=owner, a=fleet, b=fleet, trials=10)
    issue_token(user=owner, label="Bot “Ω”\u2028\\n")
    before, pixels = contents(), design.picture_bytes()
    readyroom("backup", path := tmp_path / "site.zip")
    owner.delete()
    assert not default_storage.exists(design.picture.name)

    readyroom("restore", path)
    assert contents() == before
    assert Design.objects.get(pk=design.pk).picture_bytes() == pixels
    assert User.objects.create_user("newcomer").pk > User.objects.get(username="owner").pk
    assert path.stat().st_mode & 0o777 == 0o600


def test_a_site_with_data_is_overwritten_only_when_told_with_uploads_in_any_storage(
    readyroom, fleet, tmp_path, settings
):
    in_memory = {"BACKEND": "django.core.files.storage.InMemoryStorage"}
    settings.STORAGES = {**settings.STORAGES, "default": in_memory}
    design = paint(fleet.ships.first().design, "red")
    pixels = design.picture_bytes()
    readyroom("backup", path := tmp_path / "site.zip")
    default_storage.delete(design.picture.name)
    User.objects.create_user("newcomer")

    assert "--force" in readyroom("restore", path, status=2).stderr
    assert User.objects.count() == 2
    readyroom("restore", path, "--force")
    assert User.objects.get().username == "owner"
    assert design.picture_bytes() == pixels
    assert not (settings.MEDIA_ROOT / design.picture.name).exists()


def members_of(data):
    """None if it cannot be unzipped. A flipped bit in a member's date harms nothing."""
    with suppress(Exception), ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
    return None


def test_any_damage_is_refused_before_anything_is_touched(readyroom, file):
    sound, before = file.read_bytes(), contents()
    places = [*range(0, len(sound), len(sound) // 40), *range(-120, 0, 7)]
    flipped = [bytes(b ^ (i == n % len(sound)) for i, b in enumerate(sound)) for n in places]
    harmful = [each for each in flipped if members_of(each) != members_of(sound)]
    assert len(harmful) > 20
    for damaged in [*harmful, sound[:-1], sound[: len(sound) // 2], b"", b"PK"]:
        file.write_bytes(damaged)
        assert "damaged" in readyroom("restore", file, "--force", status=2).stderr
    assert contents() == before


@pytest.mark.parametrize("change", [{"version": 2}, {"migrations": [["lists", "9999_future"]]}])
def test_a_backup_from_a_newer_release_is_refused(readyroom, file, change):
    edit_manifest(file, **change)
    assert "newer release" in readyroom("restore", file, "--force", status=2).stderr


def test_a_table_that_no_listed_migration_makes_is_named(readyroom, file):
    edit_manifest(file, migrations=[])
    refusal = readyroom("restore", file, "--force", status=2).stderr
    assert "no migration that makes the table account.emailaddress" in refusal


def test_a_manifest_may_leave_out_migrations_that_others_depend_on(readyroom, file):
    before = contents(), applied_migrations()
    gaps = [("lists", "0001_initial"), ("sessions", "0001_initial")]
    edit_manifest(file, migrations=[each for each in applied_migrations() if each not in gaps])
    restoring.restore(file, overwrite=True)
    assert (contents(), applied_migrations()) == before


def test_a_restore_that_fails_half_way_changes_nothing(file):
    rewrite(file, lambda members: members.update({"tables/accounts.user.jsonl": b""}))
    before = contents()
    with pytest.raises(BadInput, match="the database is as it was"):
        restoring.restore(file, overwrite=True)
    assert contents() == before


def test_an_older_releases_backup_is_migrated_as_it_is_restored(readyroom, owner, fleet, tmp_path):
    start_forecast(user=owner, a=fleet, b=fleet, trials=1)
    DBTaskResult.objects.update(status="SUCCESSFUL")
    # These migrations rename a value in the rows, as well as changing the tables.
    call_command("migrate", "django_tasks_database", "0017", verbosity=0)
    call_command("migrate", "hosting", "zero", verbosity=0)
    readyroom("backup", path := tmp_path / "old.zip")
    assert b"SUCCEEDED" in ZipFile(path).read(f"tables/{DBTaskResult._meta.label_lower}.jsonl")

    readyroom("restore", path, "--force")
    assert not is_behind()
    assert DBTaskResult.objects.get().status == "SUCCESSFUL"
    assert Fleet.objects.get(pk=fleet.pk).snapshot() == fleet.snapshot()


def test_a_backup_is_of_one_moment_and_holds_up_no_writer(readyroom, tmp_path, monkeypatch):
    copy_table = saving._copy_table

    def sign_up():
        issue_token(user=User.objects.create_user(f"u{User.objects.count()}"), label="Bot")
        Invitation.objects.create()

    monkeypatch.setattr(saving, "_copy_table", lambda *a: elsewhere(sign_up) or copy_table(*a))
    sign_up()
    tables = saving.back_up(tmp_path / "site.zip").tables
    assert [tables[f"accounts.{name}"].rows for name in ("user", "token", "invitation")] == [1] * 3
    assert Token.objects.count() == 1 + len(tables)


def test_a_picture_replaced_during_a_backup_is_not_lost(design, tmp_path, monkeypatch):
    copy_upload = saving._copy_upload

    def replace_first(archive, name):
        if name == design.picture.name:
            elsewhere(lambda: paint(design, "blue"))
        return copy_upload(archive, name)

    monkeypatch.setattr(saving, "_copy_upload", replace_first)
    saving.back_up(tmp_path / "site.zip")
    name = Design.objects.get(pk=design.pk).picture.name
    with checked_archive(tmp_path / "site.zip") as (archive, manifest):
        assert (manifest.uploads, manifest.missing_uploads) == ([name], [])
        assert name.encode() in archive.read("tables/designs.design.jsonl")


def test_a_backup_names_its_database_and_reads_long_tables_whole(readyroom, tmp_path, monkeypatch):
    monkeypatch.setattr("fleet.hosting.backups.tables.BATCH", 20)
    Invitation.objects.bulk_create(Invitation() for _ in range(41))
    said = readyroom("backup", path := tmp_path / "site.zip").stderr
    assert f"database {connection.settings_dict['NAME']}" in said
    assert len(set(ZipFile(path).read("tables/accounts.invitation.jsonl").splitlines())) == 41


def test_a_lost_upload_is_named_and_the_rest_is_saved(readyroom, design, tmp_path):
    default_storage.delete(design.picture.name)
    assert design.picture.name in readyroom("backup", tmp_path / "site.zip").stderr


def test_a_backup_replaces_no_other_kind_of_file(readyroom, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Mine")
    assert "left alone" in readyroom("backup", notes, status=2).stderr
    assert "not a folder" in readyroom("backup", tmp_path / "no" / "b.zip", status=2).stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["Mine"]


def test_a_database_from_a_newer_release_is_refused(readyroom, tmp_path):
    recorder = MigrationRecorder(connection)
    recorder.record_applied("lists", "9999_future")
    try:
        for command in (["migrate"], ["token", "bot"], ["worker"], ["backup", tmp_path / "b.zip"]):
            assert "newer release" in readyroom(*command, status=2).stderr
    finally:
        recorder.record_unapplied("lists", "9999_future")
