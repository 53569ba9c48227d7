"""Emblems that players upload.

An emblem's key is a digest of its pixels, and a faction holds it as it would the key of one of
ours. So it reaches every copy, edition, pinned fleet and report, and never changes there.
A design's counter and a pilot's portrait are stored in the same way.
"""

import hashlib
from io import BytesIO
from math import hypot
from typing import Any

from django.apps import apps
from django.core.files.base import ContentFile, File
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet, TextField
from django.db.models.functions import Cast
from PIL import Image, ImageDraw, ImageOps

from battles.art import is_uploaded
from battles.engine.core.errors import BadInput
from battles.ownership import hold_account
from fleet.accounts.models import User
from fleet.collection.factions.models import Emblem, Faction
from fleet.collection.pictures.uploads import reencode

SIDE = 384
KEPT_UNUSED = 50
"""A player's latest uploads are kept even when no faction bears them, since old reports may."""


def emblem_bytes(key: str) -> bytes | None:
    """Give an uploaded emblem as a square PNG, which is clear outside the circle that it fills."""
    emblem = Emblem.objects.filter(pk=key).first() if is_uploaded(key) else None
    return bytes(emblem.png) if emblem else None


def _rounded(picture: Image.Image) -> Image.Image:
    """Set a cut-out whole inside the circle, or crop any other picture to fill it."""
    picture = picture.convert("RGBA")
    if not (box := picture.getbbox()):
        raise BadInput("The picture is wholly transparent.")
    disc = Image.new("RGBA", (SIDE, SIDE))
    if picture.getchannel("A").histogram()[0]:
        shape = picture.crop(box)
        scale = SIDE / hypot(*shape.size)
        shape = shape.resize((round(shape.width * scale) or 1, round(shape.height * scale) or 1))
        disc.paste(shape, ((SIDE - shape.width) // 2, (SIDE - shape.height) // 2))
    else:
        # The circle is drawn large and then shrunk, which smooths its edge.
        circle = Image.new("L", (4 * SIDE, 4 * SIDE))
        ImageDraw.Draw(circle).ellipse((0, 0, *circle.size), fill=255)
        disc.paste(ImageOps.fit(picture, disc.size))
        disc.putalpha(circle.reduce(4))
    return disc


def _unsaved(disc: Image.Image) -> Emblem:
    disc.save(png := BytesIO(), "PNG")
    return Emblem(key=f"own-{hashlib.sha256(disc.tobytes()).hexdigest()[:32]}", png=png.getvalue())


def read_upload(upload: "File[Any]") -> Emblem:
    """Make an emblem of any picture. It is not saved yet."""
    return _unsaved(_rounded(Image.open(reencode(upload, 2 * SIDE))))


def read_exported(key: str, png: bytes) -> Emblem:
    """Read an emblem out of an exported file, and check that it is the one with this key."""
    emblem = _unsaved(Image.open(reencode(ContentFile(png), SIDE, refuse_over=SIDE)))
    if emblem.key != key:
        raise BadInput("The emblem has been altered since it was exported. Upload it afresh.")
    return emblem


@transaction.atomic
def keep_emblem(*, user: User, emblem: Emblem) -> str:
    """Store the emblem unless this server has it already, and return its key."""
    hold_account(user.pk)
    Emblem.objects.get_or_create(key=emblem.key, defaults={"png": emblem.png})
    Emblem.objects.filter(key=emblem.key, uploader=None).update(uploader=user)
    uploads = Emblem.objects.filter(uploader=user).order_by("-created")
    older = list(uploads.values_list("pk", flat=True)[KEPT_UNUSED:])
    Emblem.objects.filter(pk__in=older).update(uploader=None)
    return emblem.key


def release_emblem(user_id: int | None, key: str) -> None:
    """Stop keeping an upload for its uploader, so that it goes as soon as nothing bears it."""
    if key:
        Emblem.objects.filter(pk=key, uploader=user_id).update(uploader=None)


def forgotten_emblems() -> QuerySet[Emblem]:
    """Find the pictures that have no uploader any more, and that nothing bears."""
    files = apps.get_model("armies", "Edition").objects.annotate(text=Cast("content", TextField()))
    return (
        Emblem.objects.filter(uploader=None)
        .exclude(pk__in=Faction.objects.values("emblem"))
        .exclude(pk__in=apps.get_model("designs", "Design").objects.values("silhouette"))
        .exclude(pk__in=apps.get_model("roster", "Pilot").objects.values("portrait"))
        .exclude(Exists(files.filter(text__contains=OuterRef("key"))))
    )
