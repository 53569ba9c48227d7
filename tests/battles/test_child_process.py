"""Typst and the picture decoders, in processes of their own as on a server."""

import pickle
import subprocess
import sys
from io import BytesIO

import msgspec
import psutil
import pytest
from django.core.files.base import ContentFile
from PIL import Image

from battles.child_process import calling, messages
from battles.engine.core.errors import BadInput
from battles.engine.registry import GAMES
from fleet.cards.printing import Subject, card_image
from fleet.collection.pictures.uploads import reencode
from tests.fleet.collection.test_pictures import kept, saved
from tests.fleet.hosting.rig import wait_for

SUBJECT = Subject(GAMES["eagles"].stock.fleets[0])


def children():
    return [
        each for each in psutil.Process().children() if "battles.child_process" in each.cmdline()
    ]


@pytest.fixture
def _apart(monkeypatch):
    monkeypatch.setattr(calling, "in_children", True)
    monkeypatch.setattr(calling, "LINGER_SECONDS", 0.5)
    yield
    wait_for(lambda: not children())


def test_cards_are_the_same_from_a_child_that_is_replaced_if_it_dies_and_leaves_when_idle(request):
    here = card_image(SUBJECT, 0, "svg")
    request.getfixturevalue("_apart")
    for _ in range(2):
        assert card_image(SUBJECT, 0, "svg") == here
        child = calling.shared._child.process
        child.kill()
        child.wait()
    assert card_image(SUBJECT, 0, "svg") == here
    wait_for(lambda: calling.shared._child.process.returncode is not None)


@pytest.mark.usefixtures("_apart")
def test_a_pictures_process_ends_with_it():
    assert kept(saved(Image.new("RGB", (2500, 2000)), "PNG", compress_level=0)).size == (900, 720)
    with pytest.raises(BadInput, match="damaged"):
        reencode(ContentFile(b"no picture"))
    assert not children()


@pytest.mark.usefixtures("_apart")
def test_a_child_that_fails_says_so_and_why(capfd):
    with pytest.raises(calling.Died, match=r"typesetting:nonsense"):
        calling.alone("fleet.cards.typesetting:nonsense")
    assert "AttributeError" in capfd.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces the bounds.")
@pytest.mark.parametrize(("work", "status"), [("bytearray(200 << 20)", 1), ("while 1: pass", -27)])
def test_the_system_holds_a_child_to_its_bounds(work, status):
    start = "from battles.child_process import bounds; bounds.is_child = True"
    done = subprocess.run(
        [sys.executable, "-c", f"{start}\nwith bounds.bounded(100, 0.1):\n {work}"],
        capture_output=True,
        timeout=60,
    )
    assert done.returncode == status
    assert status < 0 or b"MemoryError" in done.stderr


@pytest.mark.usefixtures("_apart")
def test_a_child_that_garbles_its_answer_is_not_waited_for(monkeypatch, tmp_path):
    (tmp_path / "sitecustomize.py").write_text("print('! A greeting', flush=True)")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(calling.Died):
        calling.alone("fleet.cards.typesetting:characters_in", tmp_path / "no font")


@pytest.mark.usefixtures("_apart")
@pytest.mark.parametrize("name", ["READYROOM_SECRET_KEY", "READYROOM_MAIL", "AWS_SECRET_KEY"])
def test_a_child_is_given_no_secret(name, monkeypatch):
    monkeypatch.setenv(name, "secret")
    assert calling.alone("os:getenv", name) is None


def test_an_answer_is_read_only_as_plain_data():
    pickled = pickle.dumps(SUBJECT.__class__)
    with pytest.raises(msgspec.DecodeError):
        messages.receive(BytesIO(len(pickled).to_bytes(messages.HEAD_BYTES) + pickled))
