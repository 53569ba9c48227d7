"""What each route may ask of the server, by URL name: how often, how much, and in whose turn."""

from dataclasses import dataclass
from typing import Literal

from django.conf import settings
from django.urls import Resolver404, resolve

from fleet.exchange.archive import manifest

MINUTE, HOUR = 60, 3600
MEGABYTE = 1024 * 1024
READING = ("GET", "HEAD", "OPTIONS")


@dataclass(frozen=True)
class Limit:
    """So many requests in so many seconds. The routes of one limit share its allowance.

    `per` says whom they are counted against. A `caller` is a user or, for a visitor, an address.
    `login` and `email` are whichever account the form names, and `login here` is that account
    from one address. With `successes_only`, a form that signs no one in is not counted.
    `heavy` routes take turns by user, on other threads than pages.
    """

    what: str
    count: int
    seconds: int
    posts: tuple[str, ...] = ()
    any_request: tuple[str, ...] = ()
    per: Literal["caller", "address", "login", "login here", "email"] = "caller"
    successes_only: bool = False
    heavy: bool = False

    def covers(self, route: str, method: str) -> bool:
        return route in self.any_request or (method not in READING and route in self.posts)


_SIGN_IN = ("account_login", "admin:login")
_RESET = ("accounts:reset_password", "account_reset_password")
_SHEETS = ("exchange:export_army", "exchange:export", "exchange:export_roster", "exchange:template")
_PICTURE_FORMS = (
    *("designs:new", "designs:edit", "campaigns:report", "campaigns:correct"),
    *("comments:account", "pilots:new", "pilots:edit", "workshop:upload"),
)
_NEW_MATCHES = (
    *("matches:new", "matches:quick", "matches:guided", "matches:rematch"),
    *("matches:from_battle", "matches:from_result"),
)
_NIGHTS = ("clubs:plan_night", "clubs:edit_night", "clubs:cancel_night", "api:club-nights")
_TRIAL_MOVES = ("matches:hint", "matches:preview")
_SECTOR_MOVES = (
    *("campaigns:attack", "campaigns:add_rival", "campaigns:redraw"),
    *("api:campaign-rivals", "api:campaign-map"),
)
_PDFS = (
    "cards:book",
    "cards:book_deck",
    "cards:fleet_deck",
    "cards:mission_pdf",
    "cards:fixture_mission_pdf",
    "cards:rulebook",
    "cards:fleet_rulebook",
    "cards:fleet_pdf",
    "cards:design_pdf",
    "api:fleet_cards",
    "cards:squadron_pdf",
    "cards:fixture_pdf",
)
_CARD_PICTURES = (
    *("cards:fleet", "cards:fleet_png", "cards:fleet_svg"),
    *("cards:design", "cards:design_png", "cards:design_svg"),
    *("army_lists:card", "workshop:card", "fleets:offer_card"),
    *("cards:unfurl", "campaigns:ship_cards", "campaigns:workshop", "api:entry-offers"),
)

# A whole club may share one address, so allowances by address are wide, and guessing at
# passwords is held back by account. Signing in clears that account's counts.
LIMITS = (
    Limit("attempts to sign in", 120, 5 * MINUTE, _SIGN_IN, per="address"),
    Limit("attempts to sign in", 10, 5 * MINUTE, _SIGN_IN, per="login here"),
    Limit("attempts to sign in", 50, 15 * MINUTE, _SIGN_IN, per="login"),
    Limit("attempts to sign up", 600, 15 * MINUTE, ("account_signup",), per="address"),
    Limit("sign-ups", 60, 15 * MINUTE, ("account_signup",), per="address", successes_only=True),
    Limit("password resets", 20, HOUR, _RESET, per="address"),
    Limit("password resets", 5, HOUR, _RESET, per="email"),
    Limit(
        "attempts at a password",
        20,
        5 * MINUTE,
        (
            "account_change_password",
            "account_reauthenticate",
            "account_reset_password_from_key",
            "accounts:delete",
            "accounts:email",
        ),
    ),
    Limit(
        "battles",
        300,
        MINUTE,
        posts=(
            *("campaigns:commit", "campaigns:resolve"),
            *("campaigns:simulate_chapter", "campaigns:start_operation"),
            *("api:battle-list", "api:fixture-commit", "api:fixture-resolve"),
            *("matches:finish", "api:match-list", "api:match-finish", "api:match-rematch"),
        ),
        any_request=("battles:watch", "battles:rematch", "lab:replay"),
        heavy=True,
    ),
    Limit(
        "requests to the lab",
        60,
        MINUTE,
        posts=(
            *("lab:forecast_new", "lab:balance", "lab:fill", "lab:resume", "campaigns:check"),
            *("lab:test_mission", "lab:measure", "lab:faction"),
            *("api:forecast-list", "api:balance-check-list", "api:fill-list", "traits:test"),
        ),
    ),
    Limit(
        "imports",
        200,
        MINUTE,
        posts=(
            *("exchange:import_fleet", "exchange:import_roster", "exchange:preview"),
            *("exchange:import_army", "api:faction-import", "army_lists:copy", "api:edition-copy"),
            *("api:fleet-import", "sharing:copy", "exchange:import_mission", "api:mission-import"),
            "api:operation-import",
        ),
        heavy=True,
    ),
    Limit("new battles", 200, 10 * MINUTE, _NEW_MATCHES, heavy=True),
    Limit("hints and previews of moves", 3000, MINUTE, any_request=_TRIAL_MOVES),
    Limit("comments", 30, 5 * MINUTE, ("comments:add", "comments:edit", "api:fixture-comments")),
    Limit("tests of a channel", 10, MINUTE, ("clubs:test_channel",)),
    Limit("changes to nights", 60, 10 * MINUTE, _NIGHTS),
    Limit("new seasons", 20, 10 * MINUTE, ("clubs:next_season",), heavy=True),
    Limit("ticks", 1200, MINUTE, ("campaigns:ticks",)),
    Limit("new fleets", 120, 10 * MINUTE, ("fleets:new", "workshop:try_draft")),
    Limit("edits to a faction", 1200, MINUTE, ("workshop:edit", "workshop:preview_trait")),
    Limit("new editions", 60, MINUTE, ("workshop:publish", "api:faction-editions")),
    Limit("exports", 120, MINUTE, any_request=(*_SHEETS, "exchange:season"), heavy=True),
    Limit("moves in a sector", 300, MINUTE, posts=_SECTOR_MOVES, heavy=True),
    Limit("lists of guests", 60, MINUTE, posts=("campaigns:guests",), heavy=True),
    Limit("previews of a round", 120, MINUTE, any_request=("campaigns:preview",), heavy=True),
    Limit("archives", 10, 10 * MINUTE, ("exchange:account",), ("exchange:archive",), heavy=True),
    Limit("PDFs", 60, MINUTE, any_request=_PDFS, heavy=True),
    Limit("card pictures", 600, MINUTE, any_request=_CARD_PICTURES, heavy=True),
    Limit("uploads", 120, MINUTE, posts=_PICTURE_FORMS, heavy=True),
    Limit(
        "previews",
        1200,
        MINUTE,
        any_request=(
            *("designs:preview", "traits:preview", "missions:preview"),
            *("lab:odds", "api:odds"),
        ),
        heavy=True,
    ),
)

# Heavy too, though no one has cause to repeat them often.
_HEAVY_WRITES = (
    *("accounts:delete", "campaigns:pair", "campaigns:resolve_all", "campaigns:void"),
    *("api:campaign-rounds", "api:campaign-resolve", "api:result-void", "api:result-correct"),
)
_HEAVY_READS = ("api:schema", "api:fleet-export", "campaigns:review", "campaigns:requisition")

_IMPORT_FORMS = (
    *("exchange:import_fleet", "exchange:import_roster", "exchange:import_army"),
    *("exchange:import_mission", "exchange:account"),
)
_PLAIN_BODY_BYTES = 4 * MEGABYTE


def route_of(path: str) -> str:
    try:
        return resolve(path).view_name
    except Resolver404:
        return ""


def is_heavy(route: str, method: str) -> bool:
    if route in (_HEAVY_READS if method in READING else _HEAVY_WRITES):
        return True
    return any(limit.heavy and limit.covers(route, method) for limit in LIMITS)


def body_limit(route: str) -> int:
    """Each form and reader has a lower limit of its own. This one spares the disk the body."""
    if route in _IMPORT_FORMS:
        return manifest.MAX_BYTES + MEGABYTE  # The form around the file takes a little.
    most: int = settings.MAX_BODY_BYTES
    return most if route in _PICTURE_FORMS else min(most, _PLAIN_BODY_BYTES)


def too_large(limit: int) -> str:
    return f"The request is too large to read: it is over {limit // MEGABYTE} MB."
