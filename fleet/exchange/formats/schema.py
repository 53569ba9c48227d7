"""The JSON Schema of the fleet file, built from what each game declares.

It describes files as Ready Room writes them. The reader is more forgiving: it also takes a
trait's name for its key, in any letter case.
"""

from collections.abc import Iterable, Mapping

from battles.engine.core.fields import Field, Option
from battles.engine.core.fleet import (
    DOCTRINE_FIELDS,
    LEAST_ADJUST,
    MAX_LORE,
    MAX_OWN_TRAITS,
    MAX_POINTS,
    MAX_SHIPS,
    MAX_USES,
    MAX_WEAPONS,
    MOST_ADJUST,
)
from battles.engine.core.fleetfile import (
    ABILITIES_VERSION,
    FORMAT,
    OWN_TRAITS_VERSION,
    VERSION,
)
from battles.engine.core.names import MAX_PATTERN, MAX_PATTERNS
from battles.engine.core.nodes import Json
from battles.engine.core.own_traits import file
from battles.engine.core.own_traits.vocabulary import KINDS, Moment, Term, Vocabulary
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES
from fleet.exchange.formats.shapes import NAME, TEXT, list_of, prose

IDENTITY = TEXT | {"description": "What it is known by since it was renamed. Leave it as it is."}
_ADJUST = {
    "type": "integer",
    "minimum": LEAST_ADJUST,
    "maximum": MOST_ADJUST,
    "description": "A whole percentage on the ship's price.",
}
_POINTS = {"description": "For information. Points are never read from a file."}


def _object(required: Mapping[str, Json], fields: Iterable[Field] = (), **optional: Json) -> Json:
    fields = tuple(fields)
    return {
        "type": "object",
        "properties": {**required, **{field.key: _field(field) for field in fields}, **optional},
        "required": [*required, *(field.key for field in fields if field.required)],
        "additionalProperties": False,
    }


def _one_of(options: Iterable[Option]) -> Json:
    return {"type": "string", "enum": [option.key for option in options]}


def _some_of(options: tuple[Option, ...]) -> Json:
    if not options:
        return {"type": "array", "items": {"type": "string"}, "maxItems": 0}
    return {"type": "array", "items": _one_of(options), "uniqueItems": True}


def _field(field: Field) -> Json:
    schema: Json
    match field.kind:
        case "number":
            schema = {"type": "integer", "minimum": field.low, "maximum": field.high}
        case "flag":
            schema = {"type": "boolean"}
        case "choice":
            schema = _one_of(field.options)
        case "choices":
            schema = {**_some_of(field.options), "minItems": field.low}
    if field.help:
        schema["description"] = field.help
    if not field.required:
        schema["default"] = list(d) if isinstance(d := field.default, tuple) else d
    return {"title": field.label, **schema}


def _traits(rules: RuleSet, kind: str) -> Json:
    own = {"type": "string", "description": "The key of one of `own_traits`."}
    stock = rules.traits_of_kind(kind)
    items = {"anyOf": [_one_of(stock), own]} if stock else own
    return {"type": "array", "items": items, "uniqueItems": True}


def _amount(term: Term) -> Json:
    timing = "at all times" if term.moment is Moment.STANDING else f"when {term.moment}"
    bearers = "" if term.suits("weapon") else " Not for a weapon."
    return {
        "title": term.name,
        "description": f"{term.words(term.step)}, {timing}.{bearers}",
        "type": "integer",
        "minimum": term.low,
        "maximum": term.high,
    }


def _ability(vocabulary: Vocabulary) -> Json:
    """List the game's triggers and effects, and for each trigger the effects that it can fire."""
    triggers, effects = vocabulary.triggers, vocabulary.ability_effects
    choices = {
        "on": _one_of(triggers) | {"title": "Trigger"},
        "do": _one_of(effects) | {"title": "Effect"},
    }
    uses = {"type": "integer", "minimum": 1, "maximum": MAX_USES, "default": 1}
    pairs = [
        {
            "description": f"{trigger.text}, {effect.text}.",
            "properties": {
                "on": {"const": trigger.key},
                "do": {"const": effect.key},
                "uses": {"maximum": trigger.most_uses},
            },
        }
        for trigger in triggers
        for effect in effects
        if trigger.key in effect.on
    ]
    return _object(choices, (), uses=uses) | {"description": "Not for a weapon.", "anyOf": pairs}


def _own_trait(rules: RuleSet) -> Json:
    amounts = {term.key: _amount(term) for term in rules.vocabulary.terms}
    key = NAME | {"description": "Letters, digits, _ and -. It may not be a stock trait's."}
    ability = {"ability": _ability(rules.vocabulary)} if rules.vocabulary.triggers else {}
    return _object(
        {"key": key, "name": NAME, "kind": _one_of(KINDS)},
        (),
        **ability,
        flavour=TEXT | {"maxLength": file.MAX_FLAVOUR},
        when=_one_of(rules.vocabulary.whens),
        effects=_object({}, (), **amounts)
        | {"minProperties": 1, "maxProperties": file.MAX_EFFECTS},
        text=TEXT
        | {
            "maxLength": file.MAX_TEXT,
            "description": "In place of `effects`: a rule that the engine cannot play.",
        },
        surcharge={
            "type": "integer",
            "minimum": 0,
            "maximum": file.MAX_SURCHARGE,
            "description": "Points, for a rule that is `text`.",
        },
    )


def own_traits_schema(ref_prefix: str, game: str) -> Json:
    items = {"$ref": f"{ref_prefix}{game.capitalize()}OwnTrait"}
    return list_of(items, MAX_OWN_TRAITS)


def _versions(rules: RuleSet) -> Json:
    """A file with own traits is version 2, or 3 with an ability. Others name only stock traits."""

    def stock(kind: str, **parts: Json) -> Json:
        return {"properties": {"traits": _some_of(rules.traits_of_kind(kind)), **parts}}

    crew = {seat.key: stock("talent") for seat in rules.seats}
    ship = {"properties": {"design": stock("ship", weapons={"items": stock("weapon")}), **crew}}
    return {
        "if": {"required": ["own_traits"]},
        "then": {
            "if": {"properties": {"own_traits": {"contains": {"required": ["ability"]}}}},
            "then": {"properties": {"version": {"const": ABILITIES_VERSION}}},
            "else": {"properties": {"version": {"minimum": OWN_TRAITS_VERSION}}},
        },
        "else": {"properties": {"faction": stock("faction"), "ships": {"items": ship}}},
    }


def _faction(rules: RuleSet) -> Json:
    colour = {"type": "string", "pattern": "^#[0-9a-fA-F]{6}$"}
    pattern = TEXT | {"minLength": 1, "maxLength": MAX_PATTERN}
    patterns = list_of(pattern, MAX_PATTERNS)
    return _object(
        {"name": NAME},
        traits=_traits(rules, "faction"),
        lore=prose(MAX_LORE),
        colours={"type": "array", "items": colour, "minItems": 2, "maxItems": 2},
        emblem=TEXT,
        pilot_names=patterns,
        ship_names=patterns,
    )


def _design(rules: RuleSet) -> Json:
    weapon = _object(
        {"name": NAME}, rules.weapon_fields, traits=_traits(rules, "weapon"), id=IDENTITY
    )
    optional = {
        "class": TEXT,
        "traits": _traits(rules, "ship"),
        "weapons": list_of(weapon, MAX_WEAPONS),
        "silhouette": TEXT,
        "adjust": _ADJUST,
    }
    return _object({"name": NAME, "stats": _object({}, rules.ship_fields)}, (), **optional)


def _pilot(rules: RuleSet) -> Json:
    required = {"name": NAME, "skill": _one_of(rules.ranks)}
    return _object(required, rules.crew_fields, traits=_traits(rules, "talent"))


def _fleet(rules: RuleSet, ref_prefix: str) -> Json:
    prefix = ref_prefix + rules.key.capitalize()
    crew = {seat.key: {"$ref": f"{prefix}Pilot"} for seat in rules.seats}
    ship = _object({"design": {"$ref": f"{prefix}Design"}}, (), **crew, points=_POINTS)
    required: dict[str, Json] = {
        "format": {"type": "string", "const": FORMAT},
        "version": {"type": "integer", "minimum": VERSION, "maximum": ABILITIES_VERSION},
        "game": {"type": "string", "const": rules.key},
        "name": NAME,
        "ships": list_of(ship, MAX_SHIPS),
    }
    optional: dict[str, Json] = {
        "faction": {"$ref": f"{prefix}Faction"},
        "points_limit": {"type": ["integer", "null"], "minimum": 0, "maximum": MAX_POINTS},
        "doctrine": _object({}, DOCTRINE_FIELDS),
        "own_traits": own_traits_schema(ref_prefix, rules.key),
        "points": _POINTS,
        "$schema": {"description": "For editors. It is never read."},
    }
    return _object(required, (), **optional)


def schema_parts(ref_prefix: str) -> dict[str, Json]:
    """`FleetFile`, and each game's `…Fleet`, `…Faction`, `…Design`, `…Pilot` and `…OwnTrait`."""
    parts: dict[str, Json] = {}
    for rules in GAMES.values():
        game = rules.key.capitalize()
        parts[f"{game}Fleet"] = _fleet(rules, ref_prefix)
        parts[f"{game}Faction"] = _faction(rules)
        parts[f"{game}Design"] = _design(rules)
        parts[f"{game}Pilot"] = _pilot(rules)
        parts[f"{game}OwnTrait"] = _own_trait(rules)
    fleets = [{"$ref": f"{ref_prefix}{key.capitalize()}Fleet"} for key in GAMES]
    return {"FleetFile": {"oneOf": fleets}, **parts}


def fleet_schema() -> Json:
    """The published document, which stands on its own."""
    parts = schema_parts("#/$defs/")
    for rules in GAMES.values():
        parts[f"{rules.key.capitalize()}Fleet"] |= _versions(rules)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Ready Room fleet file",
        "$ref": "#/$defs/FleetFile",
        "$defs": parts,
    }
