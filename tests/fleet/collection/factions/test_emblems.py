import re
from io import BytesIO

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse
from PIL import Image, ImageDraw

from battles.colours import contrast
from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.lists import ArmyList
from battles.engine.core.errors import BadInput
from battles.templatetags.art import emblem
from fleet.collection.army_lists.editions import store_edition
from fleet.collection.factions import emblems
from fleet.collection.factions.models import Emblem
from fleet.collection.factions.services import create_faction
from fleet.collection.pilots.models import Background
from fleet.collection.pilots.services import create_pilot, delete_pilots, update_pilot


def picture(mode="RGB", colour="red"):
    image = Image.new(mode, (90, 60))
    ImageDraw.Draw(image).rectangle((10, 10, 80, 50), fill=colour)
    image.save(out := BytesIO(), "PNG")
    return ContentFile(out.getvalue(), "emblem.png")


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_an_emblem_is_round_and_keeps_its_key_through_a_file(mode):
    emblem = emblems.read_upload(picture(mode))
    disc = Image.open(BytesIO(emblem.png))
    assert (disc.size, disc.getpixel((20, 20))[3], disc.getpixel((192, 192))[3]) == (
        (384, 384),
        0,
        255,
    )
    assert emblems.read_exported(emblem.key, emblem.png).key == emblem.key
    with pytest.raises(BadInput, match="altered"):
        emblems.read_exported("own-" + "0" * 32, emblem.png)


def test_an_emblem_outlives_its_uploader_only_while_something_bears_it(owner, stranger, client):
    copied, published, unused = (
        emblems.keep_emblem(user=owner, emblem=emblems.read_upload(picture(colour=colour)))
        for colour in ("red", "green", "blue")
    )
    create_faction(user=stranger, game="eagles", content=engine.Faction(name="A", emblem=copied))
    army = ArmyList(game="eagles", faction=engine.Faction(name="B", emblem=published))
    store_edition(army, [], number=1)
    assert not emblems.forgotten_emblems()
    owner.delete()
    emblems.forgotten_emblems().delete()
    assert set(Emblem.objects.values_list("pk", flat=True)) == {copied, published}
    kinds = [
        client.get(reverse("factions:emblem", args=[key]))["Content-Type"]
        for key in (copied, unused)
    ]
    assert kinds == ["image/png", "image/svg+xml"]


def test_a_portrait_is_forgotten_once_no_pilot_has_it(owner):
    key = emblems.keep_emblem(user=owner, emblem=emblems.read_upload(picture()))
    content, faced = engine.Pilot(name="Twin", skill="ace"), Background(portrait=key)
    one, other = (
        create_pilot(user=owner, game="eagles", content=content, background=faced) for _ in "ab"
    )
    update_pilot(user=owner, pilot=one, content=content, status="active", background=Background())
    assert not emblems.forgotten_emblems()
    emblems.keep_emblem(user=owner, emblem=Emblem.objects.get())
    delete_pilots(user=owner, pilots=[other])
    assert emblems.forgotten_emblems().get().key == key
    emblems.keep_emblem(user=owner, emblem=Emblem.objects.get())
    update_pilot(user=owner, pilot=one, content=content, status="active", background=faced)
    update_pilot(user=owner, pilot=one, content=content, status="active", background=Background())
    assert emblems.forgotten_emblems().get().key == key


@pytest.mark.parametrize("colours", [("#fffdf0", "#ffffcc"), ("#101010", "#000022")])
def test_an_emblem_stands_out_though_its_two_colours_are_alike(colours):
    ground, figure = re.findall(r'fill="(#\w+)"', emblem("wing", colours))
    assert (ground, contrast(ground, figure) >= 2.5) == (colours[0], True)
