"""Talents of a pilot, who may have one for each star after the first."""

from battles.engine.eagles.conditions import aimed, head_on, snapped, target_damaged
from battles.engine.eagles.effects import DISTANT, EaglesTrait
from battles.engine.eagles.sticks import MANOEUVRE

TALENTS = (
    EaglesTrait(
        key="marksman",
        name="Marksman",
        text="Aimed shots have a further +1 attack and deal 1 more damage.",
        attack=1,
        damage=1,
        when=aimed,
    ),
    EaglesTrait(
        key="stalker",
        name="Stalker",
        text="+1 attack from outside the target’s fore arc.",
        attack=1,
        when=lambda shot: not head_on(shot),
    ),
    EaglesTrait(
        key="jouster",
        name="Jouster",
        text="+2 attack from inside the target’s fore arc.",
        attack=2,
        when=head_on,
    ),
    EaglesTrait(
        key="finisher",
        name="Finisher",
        text="+2 attack against a damaged ship.",
        attack=2,
        when=target_damaged,
    ),
    EaglesTrait(
        key="evasive",
        name="Evasive",
        text="+1 defence.",
        defence=1,
    ),
    EaglesTrait(
        key="wingman",
        name="Wingman",
        text="+1 defence while a friend is within 9″.",
        defence=1,
        when=lambda shot: shot.target.has_friend_near(shot.target.position, DISTANT),
    ),
    EaglesTrait(
        key="lucky",
        name="Lucky",
        text="The ship’s screen turns aside a hit on one more face of the die: alone, a 6.",
        screen=1,
    ),
    EaglesTrait(
        key="quick_draw",
        name="Quick Draw",
        text="One more reaction each round, and +1 attack on snap shots, from 3″ further away.",
        reactions=1,
        snap_range=3,
        attack=1,
        when=snapped,
    ),
    EaglesTrait(
        key="stunt_flyer",
        name="Stunt Flyer",
        text="One tight turn, sideslip or reverse turn in each move costs no action.",
        waives=MANOEUVRE,
    ),
)
