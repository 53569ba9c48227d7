"""The choices that a player makes before printing."""

from dataclasses import dataclass

SIZES = {"poker": "Poker, 63.5 × 88.9 mm", "tarot": "Tarot, 69.9 × 120.7 mm"}
PAPERS = {"a4": "A4", "letter": "US Letter"}


@dataclass(frozen=True, kw_only=True)
class PrintOptions:
    size: str = "poker"
    paper: str = "a4"
    backs: bool = False
    save_ink: bool = False
    cards_only: bool = False


USUAL = PrintOptions()
