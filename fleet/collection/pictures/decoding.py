"""Decoding a picture that anyone may have made, and writing it afresh."""

import warnings
from contextlib import ExitStack, closing, suppress
from io import BytesIO
from math import ceil

import pillow_heif
from django.core.files import locks
from PIL import ExifTags, Image, ImageCms, ImageOps

from battles.child_process.bounds import bounded

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "HEIF")
MAX_PIXELS = 65_000_000
"""A “64 megapixel” camera makes 9,248 × 6,936, which is a little over."""
MAX_WEBP_PIXELS = 25_000_000
"""The WebP decoder holds four copies of a picture, which is 400 MB at this size."""
MAX_MEGABYTES, MAX_SECONDS = 768, 30
"""Decoding may take this much memory and time, whatever a file's header claims."""

_LARGE_PIXELS = 4_000_000
_STRIP_PIXELS = 1_000_000

# Only the main picture is wanted, so the other images in a HEIC file are left unread.
pillow_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


class _Unfit(Exception):
    pass


def _open(data: bytes, refuse_over: int | None) -> Image.Image:
    """Read the picture's header, and refuse a picture that is too large to decode."""
    with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
        image = Image.open(BytesIO(data), formats=FORMATS)
    if image.width * image.height > (MAX_WEBP_PIXELS if image.format == "WEBP" else MAX_PIXELS):
        raise _Unfit("pixels")
    if refuse_over and max(image.size) > refuse_over:
        raise _Unfit("side")
    return image


def _plain_mode(image: Image.Image) -> str:
    """Choose a mode with eight bits a channel and no palette, in the picture's colour space."""
    if image.has_transparency_data:
        return "RGBA"
    return {"CMYK": "CMYK", "L": "L", "I;16": "L"}.get(image.mode, "RGB")


def _reduced(image: Image.Image, side: int) -> Image.Image:
    """Shrink the picture to under twice the size wanted.

    The work is done in strips, so that no second full-size copy is held.
    """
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


def _decoded(image: Image.Image, side: int, lock: str) -> Image.Image:
    """Decode the picture so that it is upright, in sRGB and no larger than `side` either way."""
    with ExitStack() as stack:
        whole = image.width * image.height
        image.draft(None, (side, side))
        # A JPEG is decoded at a fraction of its size, but a progressive one is first held whole.
        pixels_held = whole if "progressive" in image.info else image.width * image.height
        if pixels_held > _LARGE_PIXELS:
            locks.lock(stack.enter_context(open(lock, "ab")), locks.LOCK_EX)
        stack.enter_context(closing(image))
        image.load()
        small, profile = _reduced(image, side), image.info.get("icc_profile")
        turned = ExifTags.Base.Orientation
        small.getexif()[turned] = image.getexif().get(turned, 1)
    small.thumbnail((side, side))
    return _in_srgb(ImageOps.exif_transpose(small) or small, profile)


def reencode(data: bytes, side: int, refuse_over: int | None, lock: str) -> bytes | str:
    """A PNG or a JPEG, or else what is wrong: `pixels`, `side` or `damaged`.

    Of all the processes that name one `lock`, one at a time decodes a large picture.
    """
    try:
        with bounded(MAX_MEGABYTES, MAX_SECONDS):
            image = _decoded(_open(data, refuse_over), side, lock)
    except _Unfit as unfit:
        return str(unfit)
    except (Image.DecompressionBombError, MemoryError):
        return "pixels"
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        return "damaged"
    image.info.clear()
    image.save(out := BytesIO(), "PNG" if image.mode == "RGBA" else "JPEG", quality=88)
    return out.getvalue()
