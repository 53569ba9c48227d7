"""Posting a form as a browser would."""

from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image


def as_shown(*forms):
    """What a browser sends for these forms when nothing is changed."""
    data = {}
    for field in (field for form in forms for field in form):
        value = field.value()
        if value is not None and value is not False and field.widget_type != "file":
            data[field.html_name] = list(value) if isinstance(value, tuple) else value
    return data


def picture_file(size=(60, 40), kind="PNG", mode="RGB", **options):
    out = BytesIO()
    Image.new(mode, size).save(out, kind, **options)
    return SimpleUploadedFile(f"ship.{kind.lower()}", out.getvalue())
