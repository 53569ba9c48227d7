"""Uploaded pictures. Each is decoded and written afresh, so that only its pixels are kept."""

import secrets
import warnings
from functools import partial
from io import BytesIO
from typing import Any

from django import forms
from django.core.files.base import ContentFile, File
from django.db import transaction
from django.db.models.fields.files import FieldFile
from django.http import FileResponse, Http404
from PIL import Image, ImageOps

from battles.engine.core.errors import BadInput

MAX_BYTES = 5 * 1024 * 1024
MAX_PIXELS = 25_000_000
FORMATS = ("PNG", "JPEG", "WEBP", "GIF")


def reencode(upload: "File[Any]", longest_side: int = 900) -> "ContentFile[bytes]":
    if (upload.size or 0) > MAX_BYTES:
        raise BadInput("The picture is too large; the limit is 5 MB.")
    too_many_pixels = BadInput("The picture has too many pixels; the limit is 25 million.")
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image: Image.Image = Image.open(upload, formats=FORMATS)
        if image.width * image.height > MAX_PIXELS:
            raise too_many_pixels
        image.draft(None, (longest_side, longest_side))
        clear = image.has_transparency_data
        image = ImageOps.exif_transpose(image).convert("RGBA" if clear else "RGB")
    except BadInput:
        raise
    except Image.DecompressionBombError:
        raise too_many_pixels from None
    except (OSError, ValueError, SyntaxError):
        raise BadInput("This is not a PNG, JPEG, WebP or GIF picture, or it is damaged.") from None
    image.thumbnail((longest_side, longest_side))
    image.info.clear()
    out = BytesIO()
    image.save(out, "PNG" if clear else "JPEG", quality=88)
    return ContentFile(out.getvalue(), f"{secrets.token_hex(16)}.{'png' if clear else 'jpg'}")


class PictureField(forms.FileField):
    """Cleans to a re-encoded picture, or None."""

    widget = forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif"})

    def __init__(self, *, longest_side: int = 900, **kwargs: Any) -> None:
        help_text = "PNG, JPEG, WebP or GIF, up to 5 MB."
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


def discard(picture: FieldFile) -> None:
    """Remove the file, once the transaction that stops using it is safe."""
    if name := picture.name:
        transaction.on_commit(partial(picture.storage.delete, name), robust=True)
