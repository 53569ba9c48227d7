"""The house rules in which the versions of Galactica differ."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """The rules in which versions differ. The defaults are those of the newest version."""

    criticals: bool = False
    """GH7: a double on the damage dice destroys the target."""
    spare_thrust: bool = False
    """GH9: a working turbo adds to piloting rolls."""
    drag_before_inverse: bool = False
    """GH5: a craft above its top speed is slowed even in a round of inverse motion."""
    evades_at_a_crawl: bool = False
    """GH3: inverse motion gives its evasion even when it would stop the craft."""
    scattered_start: bool = False
    """GH5: flights start off centre and below top speed, at random."""
    chase: bool = True
    """GH11: the runner starts in the middle, and may leave by any edge. Otherwise it crosses the
    whole map, between mines."""
    names_exceptions: bool = True
    """A piloting roll names the traits that add to G1's dice."""
    seasoned_commander: bool = True
    """The standard commander brakes to a crawl when tailed, and has a computer mend under fire."""
