"""The season ends when the log says so, and goes on again if a void or a setting unsays it."""

from django.utils.text import get_text_list

from fleet.campaigns.fixtures.reopening import end_or_go_on
from fleet.campaigns.formats.sector.state import Sector, sector_of


def review_ending(sector: Sector) -> None:
    """Every recompute of a sector calls this. A season that an organiser ended stays ended."""
    why = "The sector is won" if sector.is_won else "The last round is played"
    if end_or_go_on(sector.campaign, why if sector.is_won or sector.is_played_out else ""):
        # Reopening can settle games by walkover, and so leave nothing to play.
        review_ending(sector_of(sector.campaign))


def verdict_of(sector: Sector) -> str:
    """Who has won, in a sentence."""
    if not (leaders := sector.leaders):
        return ""
    names, first = get_text_list([sector.name_of(bloc) for bloc in leaders], "and"), leaders[0]
    verb = "share the victory" if len(leaders) > 1 else "wins"
    if first.has_share:
        return f"{names} {verb}, holding {first.systems} of the {len(sector.ids)} systems."
    level = [b for b in sector.blocs[len(leaders) :] if b.influence == first.influence]
    if level and level[0].is_playing:
        return (
            f"{names} {verb}, level with {sector.name_of(level[0])} on {first.influence} influence "
            f"but holding more systems: {first.systems} to {level[0].systems}."
        )
    return f"{names} {verb}, with {first.influence} influence."
