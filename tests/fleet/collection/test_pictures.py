"""Pictures as phones, scanners and paint programs save them."""

import struct
from io import BytesIO
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.urls import reverse
from PIL import Image, ImageCms

from battles.engine.core.errors import BadInput
from battles.engine.registry import GAMES
from fleet.collection.designs.services import update_design
from fleet.collection.fleets.services import copy_fleet, import_fleet
from fleet.collection.pictures.uploads import reencode
from fleet.sharing.services import share
from tests.forms import picture_file

RED, BLUE = (200, 30, 30), (30, 30, 200)


def saved(image, kind, **options):
    image.save(out := BytesIO(), kind, **options)
    return out.getvalue()


def kept(data):
    return Image.open(reencode(ContentFile(data)))


def near(colour):
    return pytest.approx(colour, abs=8)


def test_a_heic_photo_that_was_taken_sideways_is_kept_upright():
    picture = kept(Path(__file__).with_name("red-over-blue.heic").read_bytes())
    assert (picture.format, picture.size) == ("JPEG", (64, 128))
    assert (picture.getpixel((32, 20)), picture.getpixel((32, 108))) == (near(RED), near(BLUE))


def test_a_phones_large_jpeg_is_kept_upright():
    (photo := Image.new("RGB", (4000, 3000), RED)).paste(BLUE, (2000, 0, 4000, 3000))
    (exif := Image.Exif())[0x0112] = 6
    # Phones put a short film after the picture.
    picture = kept(saved(photo, "JPEG", exif=exif) + bytes(20 * 2**20))
    assert (picture.size, dict(picture.getexif())) == ((675, 900), {})
    assert (picture.getpixel((300, 100)), picture.getpixel((300, 800))) == (near(RED), near(BLUE))


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_colours_are_read_through_the_pictures_profile(mode):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"????").replace(b"bXYZ", b"rXYZ").replace(b"????", b"bXYZ")
    image = Image.new(mode, (8, 8), RED)
    assert kept(saved(image, "PNG", icc_profile=swapped)).getpixel((4, 4))[:3] == near(BLUE)
    assert kept(saved(image, "PNG", icc_profile=b"damaged")).getpixel((4, 4))[:3] == near(RED)


def test_sixteen_bits_of_grey_keep_their_shades():
    image = Image.frombytes(
        "I;16", (32, 32), struct.pack("<1024H", *[10_280] * 512, *[51_400] * 512)
    )
    picture = kept(saved(image, "PNG"))
    assert (picture.getpixel((9, 4)), picture.getpixel((9, 28))) == (
        near([40] * 3),
        near([200] * 3),
    )


@pytest.mark.parametrize(
    ("mode", "kind"), [("P", "GIF"), ("CMYK", "JPEG"), ("RGBA", "PNG"), ("RGB", "WEBP")]
)
def test_a_picture_that_is_scaled_in_strips_has_no_seams(mode, kind):
    picture = kept(saved(Image.new("RGB", (1901, 1201), (204, 51, 51)).convert(mode), kind))
    assert picture.size == (900, 569)
    for shade in zip(*picture.getextrema()[:3], strict=True):
        assert shade == near((204, 51, 51))


def test_the_largest_webp_that_a_release_took_is_kept():
    data = saved(Image.new("1", (5000, 5000)), "WEBP", lossless=True, method=0, quality=0)
    assert kept(data).size == (900, 900)


def test_a_picture_past_a_limit_is_refused_with_the_limit():
    for size, kind in (((8100, 8100), "PNG"), ((5001, 5000), "WEBP")):
        data = saved(Image.new("1", size), kind, lossless=True, method=0, quality=0)
        with pytest.raises(BadInput, match="64 million, or 25 for WebP"):
            reencode(ContentFile(data))
    with pytest.raises(BadInput, match="25 MB"):
        reencode(ContentFile(bytes(25 * 2**20 + 1)))


def test_a_copied_fleet_keeps_a_picture_that_your_twin_of_the_design_lacks(owner, fellow, fleet):
    import_fleet(user=fellow, content=fleet.snapshot())
    design, picture = fleet.ships.first().design, reencode(picture_file())
    design = update_design(user=owner, design=design, content=design.snapshot(), picture=picture)
    copies = [copy_fleet(user=fellow, fleet=fleet).ships.first().design for _ in range(2)]
    assert copies[0] == copies[1]
    assert copies[0].picture_bytes() == design.picture_bytes() is not None


def test_a_fleets_cards_show_its_pictures_to_whoever_has_its_link(visit, owner, fleet):
    def pictured(fleet):
        design, picture = fleet.ships.first().design, reencode(picture_file())
        return update_design(user=owner, design=design, content=design.snapshot(), picture=picture)

    design = pictured(fleet)
    elsewhere = import_fleet(user=owner, content=GAMES["galactica"].stock.fleets[0])
    fleet, client = share(user=owner, thing=fleet, visibility="unlisted"), visit()
    url = reverse("fleets:picture", args=[fleet.pk, design.pk])
    assert f'src="{url}{fleet.key_query}"' in client.get(fleet.share_url).text
    assert client.get(url + fleet.key_query).getvalue() == design.picture_bytes()
    assert client.get(url).status_code == 404
    not_flown = reverse("fleets:picture", args=[fleet.pk, pictured(elsewhere).pk])
    assert client.get(not_flown + fleet.key_query).status_code == 404
