"""Every rate limit, by URL name. The routes of one limit share its allowance."""

from dataclasses import dataclass
from typing import Literal

MINUTE, HOUR = 60, 3600


@dataclass(frozen=True)
class Limit:
    """So many requests in so many seconds.

    `per` says whom they are counted against. A `caller` is a user or, for a visitor, an address.
    `login` and `email` are whichever account the form names, and `login here` is that account
    from one address.
    """

    what: str
    count: int
    seconds: int
    posts: tuple[str, ...] = ()
    any_request: tuple[str, ...] = ()
    per: Literal["caller", "address", "login", "login here", "email"] = "caller"


_SIGN_IN = ("account_login", "admin:login")
_RESET = ("accounts:reset_password", "account_reset_password")
_SHEETS = ("exchange:export_army", "exchange:export", "exchange:export_roster", "exchange:template")
_PICTURE_FORMS = ("designs:new", "designs:edit", "campaigns:report", "campaigns:correct")
_NEW_MATCHES = (
    *("matches:new", "matches:quick", "matches:guided", "matches:rematch"),
    *("matches:from_battle", "matches:from_result"),
)
_TRIAL_MOVES = ("matches:hint", "matches:preview")
_SECTOR_MOVES = (
    *("campaigns:attack", "campaigns:add_rival", "campaigns:redraw"),
    *("api:campaign-rivals", "api:campaign-map"),
)
_PDFS = (
    "cards:book",
    "cards:rulebook",
    "cards:fleet_rulebook",
    "cards:fleet_pdf",
    "cards:design_pdf",
    "api:fleet_cards",
    "cards:squadron_pdf",
)
_CARD_PICTURES = (
    *("cards:fleet", "cards:fleet_png", "cards:fleet_svg"),
    *("cards:design", "cards:design_png", "cards:design_svg"),
    *("armies:card", "lists:offer_card"),
    *("cards:unfurl", "campaigns:ship_cards", "campaigns:workshop", "api:entry-offers"),
)

# A whole club may share one address, so allowances by address are wide, and guessing at
# passwords is held back by account. Signing in clears that account's counts.
LIMITS = (
    Limit("attempts to sign in", 120, 5 * MINUTE, _SIGN_IN, per="address"),
    Limit("attempts to sign in", 10, 5 * MINUTE, _SIGN_IN, per="login here"),
    Limit("attempts to sign in", 50, 15 * MINUTE, _SIGN_IN, per="login"),
    Limit("sign-ups", 60, 15 * MINUTE, ("account_signup",), per="address"),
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
            *("lists:fight", "campaigns:commit", "campaigns:resolve"),
            *("api:battle-list", "api:fixture-commit", "api:fixture-resolve"),
            *("matches:finish", "api:match-list", "api:match-finish", "api:match-rematch"),
        ),
        any_request=("battles:watch", "battles:rematch", "lab:replay"),
    ),
    Limit(
        "requests to the lab",
        60,
        MINUTE,
        posts=(
            *("lab:forecast_new", "lab:balance", "lab:fill", "lab:resume", "campaigns:check"),
            *("api:forecast-list", "api:balance-check-list", "api:fill-list", "traits:test"),
        ),
    ),
    Limit(
        "imports",
        200,
        MINUTE,
        posts=(
            *("exchange:import_fleet", "exchange:import_roster", "exchange:preview"),
            *("exchange:import_army", "api:faction-import", "armies:copy", "api:edition-copy"),
            *("api:fleet-import", "sharing:copy"),
        ),
    ),
    Limit("new matches", 200, 10 * MINUTE, _NEW_MATCHES),
    Limit("hints and previews of moves", 3000, MINUTE, any_request=_TRIAL_MOVES),
    Limit("ticks", 1200, MINUTE, ("campaigns:ticks",)),
    Limit("new fleets", 120, 10 * MINUTE, ("lists:new",)),
    Limit("new editions", 60, MINUTE, ("armies:publish", "api:faction-editions")),
    Limit("exports", 120, MINUTE, any_request=(*_SHEETS, "exchange:season")),
    Limit("moves in a sector", 300, MINUTE, posts=_SECTOR_MOVES),
    Limit("lists of guests", 60, MINUTE, posts=("campaigns:guests",)),
    Limit("previews of a round", 120, MINUTE, any_request=("campaigns:preview",)),
    Limit("archives", 10, 10 * MINUTE, ("exchange:account",), ("exchange:archive",)),
    Limit("PDFs", 60, MINUTE, any_request=_PDFS),
    Limit("card pictures", 600, MINUTE, any_request=_CARD_PICTURES),
    Limit("uploads", 120, MINUTE, posts=_PICTURE_FORMS),
    Limit(
        "previews",
        1200,
        MINUTE,
        any_request=("designs:preview", "traits:preview", "lab:odds", "api:odds"),
    ),
)
