"""Uploaded pictures. Each is decoded and written afresh, so that only its pixels are kept."""

import secrets
from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.core.files.base import ContentFile, File
from django.db import transaction
from django.db.models.fields.files import FieldFile
from django.http import FileResponse, Http404

from battles.child_process import calling
from battles.engine.core.errors import BadInput

MAX_MEGABYTES = 25
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
KINDS = "PNG, JPEG, HEIC, WebP or GIF"

_FAULTS = {
    "pixels": "The picture has too many pixels; the limit is 64 million, or 25 for WebP.",
    "side": "The picture is over {} pixels across.",
    "damaged": f"This is not a {KINDS} picture, or it is damaged.",
}


def reencode(
    upload: "File[Any]", longest_side: int = 900, *, refuse_over: int | None = None
) -> "ContentFile[bytes]":
    """Decode an upload in a child process, and write it afresh.

    Where many small pictures come in a row, `refuse_over` gives the longest side allowed.
    """
    if (upload.size or 0) > MAX_BYTES:
        raise BadInput(f"The picture is too large; the limit is {MAX_MEGABYTES} MB.")
    upload.seek(0)
    run = calling.shared if refuse_over else calling.alone
    lock = str(settings.DATA / "picture.lock")
    try:
        result = run(
            "fleet.collection.pictures.decoding:reencode",
            upload.read(),
            longest_side,
            refuse_over,
            lock,
        )
    except calling.Died:
        result = "damaged"
    if isinstance(result, str):
        raise BadInput(_FAULTS[result].format(refuse_over))
    return as_upload(result)


class PictureField(forms.FileField):
    """A file field that cleans to a re-encoded picture, or to None."""

    widget = forms.FileInput({"accept": "image/*,.heic,.heif", "data-max-megabytes": MAX_MEGABYTES})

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
    """Send a picture. The view must check who is asking, since uploads have no address."""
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
        # The file is lost, or was replaced since its row was read. The silhouette will serve.
        return None


def as_upload(pixels: bytes) -> "ContentFile[bytes]":
    """Give a picture that we encoded a random name, ready for saving."""
    suffix = "png" if pixels.startswith(b"\x89PNG") else "jpg"
    return ContentFile(pixels, f"{secrets.token_hex(16)}.{suffix}")


def discard(picture: FieldFile) -> None:
    """Remove the file, once the transaction that stops using it is safe."""
    if name := picture.name:
        transaction.on_commit(partial(picture.storage.delete, name), robust=True)
