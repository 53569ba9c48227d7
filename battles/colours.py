"""Mix colours, and keep text readable on whichever a faction picks."""

BLACK, WHITE, NIGHT = "#000000", "#ffffff", "#080d16"
READABLE = 4.5
"""The contrast that WCAG asks of small text. It rests on lightness alone, so it holds in grey."""


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour[1:])


def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def _luminance(colour: str) -> float:
    levels = (channel / 255 for channel in _channels(colour))
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(one: str, other: str) -> float:
    dark, light = sorted((_luminance(one), _luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def ink_for(ground: str) -> str:
    return max(WHITE, BLACK, key=lambda ink: contrast(ink, ground))


def readable(colour: str, ground: str, least: float = READABLE) -> str:
    """The colour, lightened or darkened just enough to stand out from the ground."""
    ink = ink_for(ground)
    shades = (mix(colour, ink, step / 20) for step in range(20))
    return next((shade for shade in shades if contrast(shade, ground) >= least), ink)
