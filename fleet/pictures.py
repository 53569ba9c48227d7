"""Uploaded pictures. Each is decoded and written afresh, so that only its pixels are kept."""

import secrets
import threading
import warnings
from contextlib import closing, nullcontext, suppress
from functools import cache, partial
from io import BytesIO
from math import ceil
from typing import Any

from django import forms
from django.core.files.base import ContentFile, File
from django.db import transaction
from django.db.models.fields.files import FieldFile
from django.http import FileResponse, Http404
from PIL import ExifTags, Image, ImageCms, ImageOps

from battles.engine.core.errors import BadInput

MAX_MEGABYTES = 25
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_PIXELS = 65_000_000
"""A “64 megapixel” camera makes 9,248 × 6,936, which is a little over."""
MAX_WEBP_PIXELS = 25_000_000
"""Its decoder holds four copies of the picture: 400 MB at this size."""
FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "HEIF")
KINDS = "PNG, JPEG, HEIC, WebP or GIF"

_LARGE_PIXELS = 4_000_000
_STRIP_PIXELS = 1_000_000
_one_large_picture = threading.Lock()


@cache
def _learn_heif() -> None:
    import pi_heif  # Late, since most processes never see a picture.

    pi_heif.register_heif_opener()


def _too_many_pixels() -> BadInput:
    return BadInput("The picture has too many pixels; the limit is 64 million, or 25 for WebP.")


def _open(upload: "File[Any]") -> Image.Image:
    """Reads only the header."""
    _learn_heif()
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image = Image.open(upload, formats=FORMATS)
    if image.width * image.height > (MAX_WEBP_PIXELS if image.format == "WEBP" else MAX_PIXELS):
        raise _too_many_pixels()
    return image


def _plain_mode(image: Image.Image) -> str:
    """Eight bits a channel and no palette, in the colour space that its profile describes."""
    if image.has_transparency_data:
        return "RGBA"
    return {"CMYK": "CMYK", "L": "L", "I;16": "L"}.get(image.mode, "RGB")


def _reduced(image: Image.Image, side: int) -> Image.Image:
    """Under twice the size wanted. Working in strips, it never holds a second full-size copy."""
    factor, mode = max(1, max(image.size) // side), _plain_mode(image)
    small = Image.new(mode, (ceil(image.width / factor), ceil(image.height / factor)))
    rows = factor * ceil(_STRIP_PIXELS / factor / image.width)
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        if strip.mode == "I;16":
            strip = strip.point(lambda grey: grey / 257)  # Converting would clip it to white.
        small.paste(strip.convert(mode).reduce(factor), (0, top // factor))
    return small


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """Phones save a wider range of colours, which look dull once their profile is dropped."""
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
            )
    return image.convert(mode)


def _decoded(image: Image.Image, side: int) -> Image.Image:
    """Upright, in sRGB, and no larger than `side` either way."""
    is_large = image.width * image.height > _LARGE_PIXELS
    with _one_large_picture if is_large else nullcontext(), closing(image):
        image.draft(None, (side, side))
        image.load()
        small, profile = _reduced(image, side), image.info.get("icc_profile")
        turned = ExifTags.Base.Orientation
        small.getexif()[turned] = image.getexif().get(turned, 1)
    small.thumbnail((side, side))
    return _in_srgb(ImageOps.exif_transpose(small) or small, profile)


def reencode(
    upload: "File[Any]", longest_side: int = 900, *, refuse_over: int | None = None
) -> "ContentFile[bytes]":
    """`refuse_over` is the longest side allowed, where many pictures come at once."""
    if (upload.size or 0) > MAX_BYTES:
        raise BadInput(f"The picture is too large; the limit is {MAX_MEGABYTES} MB.")
    try:
        image = _open(upload)
        if refuse_over and max(image.size) > refuse_over:
            raise BadInput(f"The picture is over {refuse_over} pixels across.")
        image = _decoded(image, longest_side)
    except BadInput:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels() from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise BadInput(f"This is not a {KINDS} picture, or it is damaged.") from None
    clear = image.mode == "RGBA"
    image.info.clear()
    out = BytesIO()
    image.save(out, "PNG" if clear else "JPEG", quality=88)
    return ContentFile(out.getvalue(), f"{secrets.token_hex(16)}.{'png' if clear else 'jpg'}")


class PictureField(forms.FileField):
    """Cleans to a re-encoded picture, or None."""

    widget = forms.FileInput({"accept": "image/*,.heic,.heif"})

    def __init__(self, *, longest_side: int = 900, **kwargs: Any) -> None:
        help_text = f"{KINDS}, up to {MAX_MEGABYTES} MB."
        super().__init__(required=False, help_text=help_text, **kwargs)
        self.longest_side = longest_side

    def to_python(self, data: Any) -> "File[Any] | None":
        upload = super().to_python(data)
        try:
            return reencode(upload, self.longest_side) if upload else None
        except BadInput as error:
            raise forms.ValidationError(str(error)) from None


def picture_response(picture: FieldFile) -> FileResponse:
    """For a view that has checked who is asking. Uploads have no address of their own."""
    try:
        response = FileResponse(picture.open("rb"))
    except (ValueError, FileNotFoundError):
        raise Http404("There is no picture.") from None
    response["Cache-Control"] = "private, no-cache"
    return response


def stored_bytes(picture: FieldFile) -> bytes | None:
    if not picture.name:
        return None
    try:
        with picture.storage.open(picture.name) as file:
            return bytes(file.read())
    except FileNotFoundError:
        # Replaced since its row was read, or lost. The silhouette will serve.
        return None


def as_upload(pixels: bytes) -> "ContentFile[bytes]":
    """A copy of a stored picture, to save under a name of its own."""
    suffix = "png" if pixels.startswith(b"\x89PNG") else "jpg"
    return ContentFile(pixels, f"{secrets.token_hex(16)}.{suffix}")


def discard(picture: FieldFile) -> None:
    """Remove the file, once the transaction that stops using it is safe."""
    if name := picture.name:
        transaction.on_commit(partial(picture.storage.delete, name), robust=True)
