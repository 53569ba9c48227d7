"""Every route, and who may use each of its methods. Names in braces are ids from `tests.world`."""

from dataclasses import dataclass, field

OWNER, FELLOW, ORGANISER = {"owner"}, {"fellow"}, {"organiser"}
PLAYERS = OWNER | FELLOW
CLUB = PLAYERS | ORGANISER
USERS = CLUB | {"stranger"}
ANYONE = USERS | {"visitor"}


@dataclass
class Door:
    name: str
    args: str
    methods: dict
    body: dict = field(default_factory=dict)
    query: str = ""


def doors(names, args="", *, body=None, query="", **methods):
    """`names` is "namespace:one two three"."""
    namespace, colon, routes = names.rpartition(":")
    return [Door(namespace + colon + r, args, methods, body or {}, query) for r in routes.split()]


REASON = {"reason": "Wrong table"}
WAIVER = {"percent": 0, "reason": "It is fair at the table"}
STOCK = {"fleet": "{stock}"}
GAME = {"a": "{entry}", "b": "{third}", "winner": None}
MIRROR = {"a": "{fleet}", "b": "{fleet}"}
SHOT = {"attacker": {"design": "{design}"}, "target": {"design": "{design}"}}
OWN_THING = {"get": OWNER, "put": OWNER, "patch": OWNER, "delete": OWNER}

SITE = [
    *doors("home healthz", get=ANYONE),
    *doors("battles:list rules", get=ANYONE),
    *doors("search", get=ANYONE),
    *doors("manual:contents", get=ANYONE),
    *doors("manual:page", "start", get=ANYONE),
    *doors("battles:watch", "dogfight-1", get=ANYONE),
    *doors("battles:rulebook", "eagles", get=ANYONE),
    *doors("cards:home", get=ANYONE),
    *doors("cards:rulebook", "woehammer", get=ANYONE),
    *doors("battles:report download rematch", "{battle}", get=OWNER),
    *doors("battles:delete", "{battle}", post=OWNER),
    *doors("sharing:hangar", get=ANYONE),
    *doors("sharing:bay", "fleets", get=ANYONE),
    *doors("sharing:share copy", "fleet {fleet}", post=OWNER, body={"visibility": "public"}),
    *doors("sharing:share", "campaign {campaign}", post=ORGANISER, body={"visibility": "public"}),
]

ACCOUNTS = [
    *doors("accounts:home delete email", get=USERS, post=USERS),
    *doors("accounts:revoke_token", "{token}", post=OWNER),
    *doors("accounts:reset_password", get=ANYONE, post=ANYONE),
]

COLLECTION = [
    *(
        door
        for app in ("factions", "designs", "pilots")
        for door in doors(f"{app}:list", get=USERS)
    ),
    *(
        door
        for app, thing in (
            ("designs", "{design}"),
            ("pilots", "{pilot}"),
            ("fleets", "{fleet}"),
        )
        for door in (
            *doors(f"{app}:detail", thing, get=OWNER),
            *doors(f"{app}:edit", thing, get=OWNER, post=OWNER),
            *doors(f"{app}:delete", thing, post=OWNER),
        )
    ),
    *doors("factions:emblem", "own-0123456789abcdef0123456789abcdef", get=ANYONE),
    *doors("factions:detail", "{faction}", get=OWNER),
    *doors("factions:delete", "{faction}", post=OWNER),
    *doors("factions:new", "eagles", get=USERS, post=USERS),
    *doors("designs:new", "eagles", get=USERS, post=USERS),
    *doors("pilots:new", "eagles", get=USERS, post=USERS),
    *doors("fleets:list", get=ANYONE),
    *doors("fleets:new", "eagles", get=ANYONE, post=ANYONE),
    *doors("traits:list", get=USERS),
    *doors("traits:keep", post=USERS),
    *doors("traits:new", "eagles", get=USERS, post=USERS),
    *doors("traits:new", "galactica", query="plain=1", get=USERS, post=USERS),
    *doors("traits:preview", "eagles", post=OWNER, body={"trait": "{trait}"}),
    *doors("traits:edit", "{trait}", get=OWNER, post=OWNER),
    *doors("traits:test", "{trait}", post=OWNER, body={"design": "{design}"}),
    *doors("traits:delete", "{trait}", post=OWNER),
    *doors("designs:preview", "eagles", post=OWNER, body={"design": "{design}"}),
    *doors("designs:weapon", "eagles", get=USERS),
    *doors("designs:picture", "{design}", get=OWNER),
    *doors("pilots:callsign", "eagles", get=USERS),
    *doors("pilots:delete_ticked", post=USERS),
    *doors("simulated:new", "eagles", get=ANYONE),
    *doors("fleets:add_ship", "{fleet}", post=OWNER, body={"design": "{design}"}),
    *doors("fleets:arrange_ship", "{fleet} {ship}", post=OWNER, body={"action": "remove"}),
    *doors("fleets:seat", "{fleet} {ship}", post=OWNER, body={"role": "pilot", "who": "{pilot}"}),
    *doors("fleets:bill find_pilot", "{fleet} {ship}", get=OWNER),
]

ARMIES = [
    *doors("workshop:part", "{army} ships", get=OWNER),
    *doors("workshop:card", "{army}", get=OWNER),
    *doors("workshop:edit upload", "{army} lore", post=OWNER),
    *doors("workshop:publish try_draft preview_trait", "{army}", post=OWNER),
    *doors("workshop:arrange", "{army}", post=OWNER, body={"action": "add_pilot", "name": "Quill"}),
    *doors(
        "workshop:figure", "{army} {listing}", post=OWNER, body={"figure": "most", "value": "9"}
    ),
    *doors(
        "workshop:add_trait",
        "{army}",
        query="plain=1",
        post=OWNER,
        body={"name": "Oath", "kind": "ship", "text": "It never flees.", "surcharge": "1"},
    ),
    *doors("army_lists:fit_weapon", "{army}", query="name=Tail+gun", get=OWNER),
    *doors("army_lists:edition", "{edition}", get=OWNER),
    *doors("army_lists:copy", "{edition}", post=OWNER),
    *doors("army_lists:card", "edition {edition} {listing}", get=OWNER),
    *doors("cards:book book_deck", "edition {edition}", get=OWNER),
    *doors("exchange:export_army", "faction {army}", get=OWNER),
    *doors("exchange:export_army", "edition {edition} zip", get=OWNER),
    *doors("exchange:import_army", get=USERS, post=USERS),
    *doors("fleets:new", "eagles", query="edition={edition}", get=OWNER, post=OWNER),
    *doors(
        "fleets:new_edition", "{listed_fleet}", get=OWNER, post=OWNER, body={"edition": "{edition}"}
    ),
    *doors("fleets:picture", "{fleet} {design}", get=OWNER),
    *doors("fleets:offers", "{fleet}", get=OWNER),
    *doors("fleets:offer_card", "{listed_fleet} {listing}", get=OWNER),
    *doors("fleets:options", "{fleet} {ship}", get=OWNER),
    *doors("fleets:refit", "{fleet} {ship}", post=OWNER),
    *doors("campaigns:army_lists", "{campaign}", get=ORGANISER, post=ORGANISER),
    *doors("army_lists:options", "edition {edition} {listing}", get=OWNER),
    *doors("army_lists:ace_prices", "edition {edition}", query="name=Auditor%20Quell", get=OWNER),
    *doors("campaigns:read_list", "{campaign} {edition}", get=CLUB),
    *doors("campaigns:remove_list", "{campaign} {edition}", post=ORGANISER),
    *doors("campaigns:approve_list", "{pin}", post=ORGANISER),
    *doors("api:campaign-lists", "{campaign}", get=CLUB, post=ORGANISER),
    *doors("api:campaign-army", "{campaign} {edition}", delete=ORGANISER),
    *doors("api:faction-editions", "{army}", get=OWNER, post=OWNER),
    *doors("api:faction-export", "{army}", get=OWNER),
    *doors("api:faction-import", post=USERS),
    *doors("api:edition-detail edition-export", "{edition}", get=OWNER),
    *doors("api:edition-copy", "{edition}", post=OWNER),
]

MISSIONS = [
    *doors("missions:list", get=ANYONE),
    *doors("missions:new", "eagles", get=USERS, post=USERS),
    *doors("missions:preview", "eagles", post=USERS),
    *doors("missions:detail", "{mission}", get=OWNER),
    *doors("missions:edit", "{mission}", get=OWNER, post=OWNER),
    *doors("missions:delete", "{mission}", post=OWNER),
    *doors("cards:mission_pdf", "{mission}", get=OWNER),
    *doors("cards:unfurl", "mission {mission}", get=OWNER),
    *doors("exchange:export_mission", "mission {mission}", get=OWNER),
    *doors("exchange:import_mission", get=USERS, post=USERS),
    *doors("exchange:mission_schema", get=ANYONE),
    *doors("exchange:operation_schema", get=ANYONE),
    *doors("clubs:shelve_mission", "{club}", get=ORGANISER, post=ORGANISER),
    *doors("clubs:unshelve_mission", "{club} mission {shelved_mission}", post=ORGANISER),
    *doors("api:mission-list", get=USERS, post=USERS),
    *doors("api:mission-import", post=USERS),
    *doors("api:mission-detail", "{mission}", **OWN_THING),
    *doors("api:mission-export", "{mission}", get=OWNER),
]

LAB = [
    *doors("lab:home", get=ANYONE),
    *doors("lab:odds", "eagles", get=ANYONE),
    *doors("lab:forecast_new", query="a={fleet}", get=OWNER, post=OWNER),
    *doors("lab:balance", "{design}", post=OWNER),
    *doors("lab:measure", "{fleet}", post=OWNER),
    *doors("lab:faction", "{faction}", get=OWNER, post=OWNER),
    *doors("lab:take_advice", "{forecast} {design}", post=set()),
    *doors("lab:fill", "{fleet}", get=OWNER, post=OWNER),
    *doors("lab:study progress", "{forecast}", get=OWNER),
    *doors("lab:test_mission", "{mission}", post=OWNER),
    *doors("lab:cancel resume make_even", "{forecast}", post=OWNER),
    *doors("lab:replay", "{forecast} 1", get=OWNER),
    *doors("lab:apply", "{fill} 0", post=OWNER),
]

CAMPAIGNS = [
    *doors("campaigns:list", get=ANYONE),
    *doors("campaigns:new", "eagles", get=USERS, post=USERS),
    *doors("campaigns:report_from_table", "{fleet}", get=OWNER),
    *doors("campaigns:detail fixtures honours news feed trail", "{campaign}", get=CLUB),
    *doors("campaigns:join", "{event}", get=ORGANISER, post=ORGANISER, body=STOCK),
    *doors("campaigns:join", "{campaign}", get=CLUB, post=CLUB, body=STOCK),
    *doors(
        "campaigns:join", "{campaign}", query="invite={invite}", get=ANYONE, post=ANYONE, body=STOCK
    ),
    *doors("campaigns:challenge", "{campaign}", post=PLAYERS, body={"opponent": "{third}"}),
    *doors(
        "campaigns:report",
        "{campaign}",
        query="a={entry}&b={third}",
        get=OWNER | ORGANISER,
        post=OWNER | ORGANISER,
    ),
    *doors("campaigns:organise progress", "{campaign}", get=ORGANISER),
    *doors("campaigns:settings rules", "{campaign}", get=ORGANISER, post=ORGANISER),
    *doors("campaigns:pair resolve_all renew_invite grant_refits", "{campaign}", post=ORGANISER),
    *doors("campaigns:announce finish delete", "{campaign}", post=ORGANISER),
    *doors(
        "campaigns:add_organiser remove_organiser",
        "{campaign}",
        post=ORGANISER,
        body={"username": "fellow"},
    ),
    *doors("campaigns:entry ship_cards measuring", "{entry}", get=CLUB),
    *doors("campaigns:rule_surcharge", "{entry}", post=ORGANISER, body=WAIVER),
    *doors("campaigns:choose_reserves", "{entry}", post=OWNER),
    *doors("campaigns:refit", "{entry}", get=OWNER, post=OWNER, body={"fleet": "{fleet}"}),
    *doors("campaigns:requisition", "{entry}", get=CLUB),
    *doors("cards:squadron_pdf", "{entry}", get=CLUB),
    *doors("cards:fixture_pdf", "{fixture} a", get=CLUB),
    *doors("campaigns:workshop", "{entry}", query="ship={ship}", get=OWNER),
    *doors("campaigns:spend", "{entry}", post=OWNER, body={"automatic": "false"}),
    *doors("campaigns:briefings roll_of_honour", "{event}", get=CLUB),
    *doors("campaigns:brief", "{event} 1", get=ORGANISER, post=ORGANISER, body={"text": "Go."}),
    *doors("campaigns:drop rejoin", "{entry}", post=OWNER | ORGANISER),
    *doors("campaigns:career", "{entry} {career}", get=CLUB),
    *doors("campaigns:pick_talent", "{entry} {career}", post=OWNER),
    *doors("campaigns:review", "{pin}", get=ORGANISER),
    *doors("campaigns:check approve reject", "{pin}", post=ORGANISER, body=REASON),
    *doors("campaigns:fixture", "{fixture}", get=CLUB),
    *doors("campaigns:commit", "{fixture}", post=OWNER),
    *doors("campaigns:ticks", "{fixture}", get=OWNER | ORGANISER, post=OWNER | ORGANISER),
    *doors("campaigns:resolve move_deadline", "{fixture}", post=ORGANISER),
    *doors("campaigns:call_off", "{fixture}", post=OWNER | ORGANISER),
    *doors("campaigns:result photo", "{result}", get=CLUB),
    *doors("campaigns:result battle_file", "{fought}", get=CLUB),
    *doors("campaigns:confirm", "{result}", post=FELLOW | ORGANISER),
    *doors("campaigns:dispute", "{result}", post=FELLOW, body=REASON),
    *doors("campaigns:withdraw", "{result}", post=OWNER),
    *doors("campaigns:void", "{result}", post=ORGANISER, body=REASON),
    *doors("campaigns:correct", "{result}", get=ORGANISER, post=ORGANISER),
]

EVENTS = [
    *doors("campaigns:latest_round standings projector", "{event}", get=CLUB),
    *doors("campaigns:round pairings slips", "{event} 1", get=CLUB),
    *doors("exchange:season", "{event} results", get=CLUB),
    *doors("campaigns:guests preview", "{event}", get=ORGANISER, post=ORGANISER),
    *doors("campaigns:clock", "{event}", post=ORGANISER, body={"change": "start"}),
    *doors("campaigns:cut undo_cut withdraw_refits", "{event}", post=ORGANISER, body={"size": 2}),
    *doors("campaigns:undo_round", "{event} 1", post=ORGANISER, body={"game": "{paired}"}),
    *doors("campaigns:outcome", "{paired}", post=ORGANISER, body={"outcome": "a"}),
    *doors("campaigns:claim", "{guest}", query="secret={claim}", get=ANYONE, post=ANYONE),
    *doors("campaigns:claim", "{guest}", get=set(), post=set()),
    *doors("campaigns:rename_guest renew_link strike_off", "{guest}", post=ORGANISER),
    *doors("campaigns:withdraw_approval", "{pin}", post=ORGANISER),
    *doors("campaigns:retract", "{announcement}", post=ORGANISER),
    *doors("api:campaign-entries", "{event}", get=CLUB, post=ORGANISER, body={"guest": "Zed"}),
    *doors("api:campaign-round", "{event} 1", delete=ORGANISER),
    *doors("api:campaign-cut", "{event}", post=ORGANISER, delete=ORGANISER, body={"size": 2}),
    *doors(
        "api:fixture-forfeit fixture-reopen",
        "{paired}",
        post=ORGANISER,
        body={"absent": ["{guest}"]},
    ),
]

SECTOR = [
    *doors("campaigns:map rivals_moving", "{sector}", get=CLUB),
    *doors("campaigns:system", "{target}", get=CLUB),
    *doors("campaigns:attack", "{target}", post=PLAYERS),
    *doors("campaigns:undo_start", "{sector} 1", post=ORGANISER),
    *doors("campaigns:redraw add_rival", "{draft}", post=ORGANISER),
    *doors("campaigns:edit_system", "{system}", post=ORGANISER),
    *doors("campaigns:dismiss_rival", "{computer}", post=ORGANISER),
    *doors("campaigns:team", "{recruit}", post=OWNER | ORGANISER, body={"team": "Red"}),
    *doors("api:entry-team", "{recruit}", post=OWNER | ORGANISER, body={"team": "Red"}),
    *doors("api:campaign-map", "{draft}", get=CLUB, post=ORGANISER),
    *doors("api:campaign-rivals", "{draft}", post=ORGANISER),
    *doors("api:system-detail", "{system}", patch=ORGANISER, body={"name": "Maw"}),
]

OPERATIONS = [
    *doors("campaigns:operations", get=ANYONE),
    *doors("campaigns:new_operation", "eagles", get=USERS, post=USERS),
    *doors("campaigns:operation", "{operation}", get=OWNER),
    *doors("campaigns:edit_operation", "{operation}", get=OWNER, post=OWNER),
    *doors("campaigns:delete_operation add_scene", "{operation}", post=OWNER),
    *doors("campaigns:scene", "{operation} ambush", get=OWNER, post=OWNER),
    *doors("campaigns:start_operation", "{operation}", post=OWNER, body=STOCK),
    *doors("campaigns:simulate_chapter give_up", "{chapter}", post=OWNER),
    *doors("cards:fixture_mission_pdf", "{chapter}", get=OWNER | ORGANISER),
    *doors("api:operation-import", post=USERS),
    *doors("api:operation-export", "{operation}", get=OWNER),
    *doors("api:entry-journey", "{hero}", get=OWNER | ORGANISER),
    *doors("api:fixture-give-up", "{chapter}", post=OWNER),
]

MATCHES = [
    *doors("matches:list", get=ANYONE),
    *doors("matches:new", "eagles", get=ANYONE, post=ANYONE),
    *doors("matches:guided", "woehammer", post=ANYONE),
    *doors("matches:quick", "dogfight-1", post=ANYONE),
    *doors("matches:from_battle", "{battle}", post=OWNER),
    *doors("matches:from_result", "{fought}", post=CLUB),
    *doors("matches:join", "{offer}", query="invite={offer_key}", get=ANYONE, post=ANYONE),
    *doors("matches:play wait report view hint preview", "{match}", get=PLAYERS),
    *doors("matches:accept preferences finish resign call_off rematch", "{match}", post=PLAYERS),
    *doors("matches:answer take_back", "{match}", post=PLAYERS),
    *doors("matches:fixture", "{fixture}", post=OWNER),
    *doors("api:match-fixture", post=OWNER, body={"fixture": "{fixture}"}),
    *doors("api:match-list", get=USERS, post=OWNER, body={**MIRROR, "opponent": "computer"}),
    *doors("api:match-detail", "{match}", get=PLAYERS, patch=PLAYERS),
    *doors("api:match-hint", "{match}", get=PLAYERS),
    *doors("api:match-join", "{offer}", post=USERS, body={"invite": "{offer_key}", **STOCK}),
    *doors("api:match-accept match-finish match-resign match-rematch", "{match}", post=PLAYERS),
    *doors("api:match-answers match-take-back", "{match}", post=PLAYERS),
]

CARDS_AND_FILES = [
    *doors("cards:fleet fleet_pdf fleet_deck fleet_rulebook table", "{fleet}", get=OWNER),
    *doors("cards:fleet_png fleet_svg", "{fleet} 1", get=OWNER),
    *doors("cards:design design_pdf", "{design}", get=OWNER),
    *doors("cards:design_png design_svg", "{design} 1", get=OWNER),
    *doors("cards:table_style table_script table_worker", get=ANYONE),
    *doors("cards:unfurl", "design {design}", get=OWNER),
    *doors("cards:unfurl", "campaign {campaign}", get=CLUB),
    *doors("cards:fixture_table", "{fixture}", get=OWNER | ORGANISER),
    *doors("exchange:import_fleet import_roster account imports", get=USERS, post=USERS),
    *doors("exchange:archive", get=USERS),
    *doors("exchange:export", "{fleet} csv", get=OWNER),
    *doors("exchange:export_roster", "eagles csv", get=USERS),
    *doors("exchange:preview", "{preview}", get=OWNER, post=OWNER),
    *doors("exchange:template", "fleet eagles csv", get=ANYONE),
    *doors("exchange:schema", get=ANYONE),
]

API = [
    *doors("api:docs schema", get=ANYONE),
    *doors(
        "api:faction-list design-list pilot-list fleet-list campaign-list", get=USERS, post=USERS
    ),
    *doors("api:faction-detail", "{faction}", **OWN_THING),
    *doors("api:design-detail", "{design}", **OWN_THING),
    *doors("api:pilot-detail", "{pilot}", **OWN_THING),
    *doors("api:fleet-detail", "{fleet}", **OWN_THING),
    *doors("api:fleet-import", post=USERS),
    *doors("api:fleet-export fleet_cards", "{fleet}", get=OWNER),
    *doors("api:battle-list forecast-list", get=USERS, post=OWNER, body=MIRROR),
    *doors("api:battle-detail", "{battle}", get=OWNER, delete=OWNER),
    *doors("api:battle-report", "{battle}", get=OWNER),
    *doors("api:odds", post=OWNER, body=SHOT),
    *doors("api:balance-check-list", get=USERS, post=OWNER, body={"design": "{design}"}),
    *doors("api:fill-list", get=USERS, post=OWNER, body={"fleet": "{fleet}"}),
    *(
        door
        for kind, study in (
            ("forecast", "{forecast}"),
            ("balance-check", "{check}"),
            ("fill", "{fill}"),
        )
        for door in (
            *doors(f"api:{kind}-detail", study, get=OWNER),
            *doors(f"api:{kind}-cancel", study, post=OWNER),
        )
    ),
    *doors("api:fill-apply", "{fill}", post=OWNER, body={"suggestion": 0}),
    *doors("api:campaign-detail", "{campaign}", get=CLUB, patch=ORGANISER),
    *doors("api:campaign-standings", "{campaign}", get=CLUB),
    *doors(
        "api:campaign-entries",
        "{campaign}",
        get=CLUB,
        post=OWNER,
        body={"fleet": "{fleet}", "invite": "{invite}"},
    ),
    *doors(
        "api:campaign-rounds campaign-resolve", "{campaign}", post=ORGANISER, body={"number": 1}
    ),
    *doors(
        "api:campaign-fixtures", "{campaign}", get=CLUB, post=PLAYERS, body={"opponent": "{third}"}
    ),
    *doors("api:campaign-results", "{campaign}", get=CLUB, post=OWNER | ORGANISER, body=GAME),
    *doors("api:entry-detail entry-squadron", "{entry}", get=CLUB),
    *doors("api:entry-refit", "{entry}", post=OWNER, body={"fleet": "{fleet}"}),
    *doors("api:entry-surcharge", "{entry}", post=ORGANISER, body=WAIVER),
    *doors("api:entry-reserves", "{entry}", post=OWNER, body={"ships": []}),
    *doors("api:entry-talents", "{entry}", post=OWNER, body={"pilot": "{career}", "talent": "x"}),
    *doors("api:entry-requisition", "{entry}", get=CLUB, put=OWNER, body={"automatic": False}),
    *doors("api:entry-offers", "{entry}", get=OWNER),
    *doors("api:entry-purchases", "{entry}", post=OWNER, body={"offer": "none"}),
    *doors("api:entry-purchase", "{entry} {entry}", delete=OWNER),
    *doors("api:campaign-story", "{campaign}", get=CLUB),
    *doors(
        "api:campaign-briefing",
        "{event} 1",
        get=CLUB,
        put=ORGANISER,
        delete=ORGANISER,
        body={"text": "Go."},
    ),
    *doors("api:entry-drop", "{entry}", post=OWNER | ORGANISER),
    *doors("api:fixture-detail fixture-muster", "{fixture}", get=CLUB),
    *doors("api:fixture-commit", "{fixture}", post=OWNER),
    *doors("api:fixture-resolve", "{fixture}", post=ORGANISER),
    *doors("api:fixture-call-off", "{fixture}", post=OWNER | ORGANISER),
    *doors("api:result-detail result-report", "{fought}", get=CLUB),
    *doors("api:result-confirm", "{result}", post=FELLOW | ORGANISER),
    *doors("api:result-dispute", "{result}", post=FELLOW, body=REASON),
    *doors("api:result-withdraw", "{result}", post=OWNER),
    *doors(
        "api:result-void result-correct",
        "{result}",
        post=ORGANISER,
        body={**REASON, "winner": None},
    ),
]

TEXT = {"text": "Well flown"}
CLUBS = [
    *doors("clubs:list", get=ANYONE),
    *doors("clubs:new", get=USERS, post=USERS),
    *doors("clubs:detail members honours nights campaigns", "{club}", get=CLUB),
    *doors("clubs:join", "{club}", get=CLUB, post=CLUB),
    *doors("clubs:join", "{club}", query="invite={club_invite}", get=ANYONE, post=ANYONE),
    *doors("clubs:leave", "{club}", post=CLUB),
    *doors("clubs:calendar", "{club}", get=set()),
    *doors("clubs:calendar", "{club}", query="key={calendar}", get=ANYONE),
    *doors("clubs:plan_night shelve settings channel", "{club}", get=ORGANISER, post=ORGANISER),
    *doors("clubs:new_campaign", "{club} eagles", get=ORGANISER, post=ORGANISER),
    *doors("clubs:move_in", "{club}", post=ORGANISER, body={"campaign": "{event}"}),
    *doors("clubs:unshelve", "{club} {shelved}", post=ORGANISER),
    *doors("clubs:share renew_invite change_member delete", "{club}", post=ORGANISER),
    *doors("clubs:test_channel disconnect", "{club}", post=ORGANISER),
    *doors("clubs:next_season", "{campaign}", get=ORGANISER, post=ORGANISER),
    *doors("clubs:move_out", "{campaign}", post=ORGANISER),
    *doors("clubs:night", "{night}", get=CLUB),
    *doors("clubs:reply", "{night}", post=CLUB, body={"coming": "no"}),
    *doors("clubs:edit_night", "{night}", get=ORGANISER, post=ORGANISER),
    *doors("clubs:cancel_night", "{night}", post=ORGANISER),
    *doors("comments:add", "fixture {fixture}", post=CLUB, body=TEXT),
    *doors("comments:add", "night {night}", post=CLUB, body=TEXT),
    *doors("comments:add", "faction {faction}", post=set(), body=TEXT),
    *doors("comments:edit", "{comment}", get=OWNER, post=OWNER, body=TEXT),
    *doors("comments:delete", "{comment}", post=OWNER | ORGANISER),
    *doors("comments:account", "{reported}", get=PLAYERS, post=PLAYERS, body=TEXT),
    *doors("comments:photo", "{photograph}", get=CLUB),
    *doors("notices:inbox", get=USERS),
    *doors("notices:open", "{notice}", get=OWNER),
    *doors("notices:read_all", "{notice}", post=USERS),
    *doors("notices:mail", get=USERS, post=USERS),
    *doors("notices:unsubscribe", "{unsubscribe}", get=ANYONE, post=ANYONE),
    *doors("notices:unsubscribe", "1:forged", get=set(), post=set()),
    *doors("api:club-list", get=USERS, post=USERS),
    *doors("api:club-detail", "{club}", get=CLUB, patch=ORGANISER),
    *doors("api:club-members", "{club}", get=CLUB, post=CLUB),
    *doors("api:club-nights", "{club}", get=CLUB, post=ORGANISER),
    *doors("api:fixture-comments", "{fixture}", get=CLUB, post=CLUB, body=TEXT),
    *doors("api:notices", get=USERS),
]

DOORS = [
    *CLUBS,
    *SITE,
    *ACCOUNTS,
    *COLLECTION,
    *ARMIES,
    *MISSIONS,
    *OPERATIONS,
    *LAB,
    *CAMPAIGNS,
    *EVENTS,
    *SECTOR,
    *MATCHES,
    *CARDS_AND_FILES,
    *API,
]
