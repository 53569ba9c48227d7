"""Cards as sheets for Tabletop Simulator's custom decks.

Its manual asks for RGB pictures within 4,096 pixels either way. It shows the last place on a
sheet in place of a hidden card, so each sheet has the back there.
"""

from collections.abc import Sequence
from io import BytesIO
from math import ceil
from typing import TYPE_CHECKING
from zipfile import ZipFile

from battles.engine.core.ruleset import RuleSet
from fleet.cards.content import trait_notes
from fleet.cards.options import PrintOptions
from fleet.cards.press import Job, Json, Printed

if TYPE_CHECKING:
    from PIL import Image

MOST_PIXELS = 4096
PIXELS_AN_INCH = 240
"""The smallest text is sharp at this, and a sheet still holds 23 poker cards."""
STEPS = """\
In Tabletop Simulator, choose Objects > Components > Custom > Deck, once for each sheet below.
Give the sheet as Face and back.jpg as Back, leave Unique Backs off, and set these numbers.
Drop the decks on one another to join them. For others to see the cards, import to the cloud.

"""


def deck_zip(
    job: Job, cards: Sequence[Json], title: str, rules: RuleSet, options: PrintOptions
) -> Printed:
    from PIL import Image  # Late, since few jobs need it.

    data = {
        "name": title,
        "game": rules.name,
        "size": options.size,
        "paper": "a4",
        "cards": cards,
        "faction": job.faction.name,
        "faction-traits": trait_notes(rules, job.faction.traits),
    }
    printed = job.run("deck", data, "png", PIXELS_AN_INCH, big=True)
    back, *faces = printed.files
    width, height = Image.open(BytesIO(back)).size
    most_across = MOST_PIXELS // width
    sheets = ceil(len(faces) / (most_across * (MOST_PIXELS // height) - 1))
    each, steps = ceil(len(faces) / sheets), STEPS
    with ZipFile(out := BytesIO(), "w") as archive:
        for number in range(sheets):
            batch, name = faces[number * each : (number + 1) * each], f"faces-{number + 1}.jpg"
            down = max(2, ceil((len(batch) + 1) / most_across))
            across = max(2, ceil((len(batch) + 1) / down))
            sheet = Image.new("RGB", (across * width, down * height))
            for place, card in (*enumerate(batch), (across * down - 1, back)):
                row, column = divmod(place, across)
                sheet.paste(Image.open(BytesIO(card)), (column * width, row * height))
            archive.writestr(name, _jpeg(sheet))
            steps += f"{name}: Width {across}, Height {down}, Number {len(batch)}\n"
        archive.writestr("back.jpg", _jpeg(Image.open(BytesIO(back)).convert("RGB")))
        archive.writestr("README.txt", steps)
    return Printed([out.getvalue()], printed.notice)


def _jpeg(picture: "Image.Image") -> bytes:
    picture.save(out := BytesIO(), "JPEG", quality=90, subsampling=0)
    return out.getvalue()
