"""All that a format decides. A format overrides what it does differently."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern

from battles.engine.core.errors import BadInput
from battles.engine.core.ruleset import RuleSet
from fleet.accounts.models import User
from fleet.campaigns.models import MAX_ENTRIES, Campaign, Entry, Fixture
from fleet.campaigns.season.log import Supply
from fleet.campaigns.season.squadron import Squadron
from fleet.campaigns.season.standings import Line
from fleet.campaigns.views.following import overview


@dataclass(frozen=True)
class Preset:
    """One of the choices of format on the form that opens a campaign."""

    key: str
    description: str
    asks: Mapping[str, object] = field(default_factory=dict)
    """The settings that the form asks for, each with the value to use if it is left blank."""
    sets: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Discounts:
    """The ids of the confirmed results that a format does not count in full."""

    set_aside: Collection[str] = ()
    """These count for neither standings nor careers."""
    repeats: Collection[str] = ()
    """These earn no more requisition than their own losses cost."""


class Format:
    """Methods that write are called with the campaign held, by a service that checked who asks."""

    key: str
    name: str
    description: str
    settings: tuple[str, ...] = ()
    """Its own columns of `Campaign`, beside the `SETTINGS` that every format has."""
    ignores: tuple[str, ...] = ()
    """Those of the `SETTINGS` that mean nothing to it. Forms and pages leave them out."""
    most_entries = MAX_ENTRIES

    @property
    def a_name(self) -> str:
        """Its name with an article, to begin a sentence."""
        return f"A {self.name.lower()}"

    @property
    def presets(self) -> list[Preset]:
        return [Preset(self.key, self.description, dict.fromkeys(self.settings))]

    def choices(
        self, rules: RuleSet, user: User, campaign: Campaign | None
    ) -> Mapping[str, list[tuple[str, str]]]:
        """By setting, what a form offers for those whose choices depend on who asks."""
        return {}

    def apply_settings(self, user: User, campaign: Campaign) -> None:
        """Act on its new settings once they are saved, or refuse them."""

    def hand_on(self, campaign: Campaign, season: Campaign) -> None:
        """Give the next season whatever it needs beside the settings."""

    def obstacles_to_moving(self, campaign: Campaign, rules: RuleSet) -> Iterable[str]:
        """Why the campaign could not go on under another version of the rules."""
        return ()

    # How it pairs.

    has_rounds = True
    rounds_have_missions = False
    """Whether all the games of a round have one mission, which an organiser chooses."""
    has_challenges = False
    byes_score = False
    """Whether a player whom a round leaves out has a win for it, or only sits out."""

    def meet(self, a: Entry, b: Entry, scenario: str) -> tuple[Fixture, bool]:
        """The fixture for a game that two players arrange themselves, and whether it is new."""
        raise BadInput("This campaign is played in rounds, so it has no challenges.")

    def last_round(self, campaign: Campaign) -> int:
        return 0

    def start_round(self, user: User, campaign: Campaign, number: int, scenario: str) -> None:
        raise NotImplementedError

    def forget_round(self, campaign: Campaign, number: int) -> None:
        """Take back whatever starting a round did, once its fixtures are gone."""

    def suggested_rounds(self, players: int) -> int | None:
        return None

    def obstacle_to_reopening(self, fixture: Fixture) -> str:
        """Why a fixture cannot be to play again, if another has taken its place."""
        return ""

    def options_for(self, fixture: Fixture) -> Mapping[str, object]:
        """Any options that it sets for a fixture's battle."""
        return {}

    def points_to_meet(self, squadron: Squadron) -> int:
        """What a squadron counts for when a garrison is raised against it."""
        return squadron.strength

    def garrison(self, fixture: Fixture, even_points: int) -> Squadron:
        """The squadron of the side that has no fleet of its own, but raises one for each game."""
        raise NotImplementedError

    def garrison_url(self, entry: Entry) -> str:
        return entry.campaign.get_absolute_url()

    # How it ranks.

    ranked_by: tuple[str, ...]
    """What decides a place, in words and in order."""
    has_leader = True
    """Whether each place has one holder, so that a tile can name a leader from the stored ranks."""
    points_note = ""
    """What the standings' points and tie-break are. With none, those columns are left out."""

    def rank(self, campaign: Campaign, lines: Mapping[str, Line]) -> list[Line]:
        """The lines best first, with their tie-breaks. They come in the order of entering."""
        raise NotImplementedError

    def shared_ranks(self, campaign: Campaign) -> Mapping[str, int]:
        """By entry, where several can share a place."""
        return {}

    def has_champion(self, campaign: Campaign) -> bool:
        """Say whether coming first in this finished season is a title."""
        return True

    def honours(self, campaign: Campaign) -> Iterable[tuple[str, str, str]]:
        """Each honour of its own: the title, who has it, and why."""
        return ()

    # How it goes on, and ends.

    how_to_play_on = ""
    """What to tell an organiser who reopens a season that the format itself has ended."""

    def review(self, campaign: Campaign) -> None:
        """Act on a change to the log, such as by ending the season."""

    def careers_moved(
        self, campaign: Campaign, entries: Collection[Entry] | None
    ) -> Collection[Entry] | None:
        """Whose careers can have changed with a game between these entries. None is everyone's."""
        return entries

    def discounts(self, campaign: Campaign) -> Discounts:
        return Discounts()

    def supplies(self, campaign: Campaign) -> Iterable[tuple[str, int, Supply]]:
        """What it gives entries outside their games, each with the place in the log it follows."""
        return ()

    # How it shows. A format's templates are in a folder with its key: see the `format_part` tag.

    front_tab = "Standings"
    is_run_from_front_page = False
    urls: Sequence[URLPattern] = ()

    @property
    def template_folders(self) -> list[str]:
        return [self.key]

    def front_page(self, request: HttpRequest, campaign: Campaign) -> HttpResponse:
        return overview(request, campaign)

    def summary(self, campaign: Campaign, limit: str) -> str:
        return f"A campaign for {campaign.rules.name}: {self.name}{limit}."

    def outlook(self, campaign: Campaign) -> str:
        """What to tell an organiser of the games still to come."""
        return ""

    def poster(self, campaign: Campaign) -> str:
        """An SVG for the preview of a link to it, if it has one."""
        return ""

    def move_to_make(self, entry: Entry) -> str:
        """What this player has to do on the front page, if anything."""
        return ""
