"""Own traits as plain JSON values.

A list of traits holds a stock trait's key, or an own trait's whole definition. That is how the
database keeps them. A file gathers the definitions under `own_traits`, and its lists hold keys.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any

from msgspec.structs import asdict

from battles.engine.core.errors import BadInput, did_you_mean, naming, quoted
from battles.engine.core.fields import Option, find_option, find_options, slug, whole_number
from battles.engine.core.fleet import (
    ALWAYS,
    MAX_NAME,
    MAX_OWN_TRAITS,
    MAX_USES,
    Ability,
    OwnTrait,
    TraitRef,
)
from battles.engine.core.nodes import Json, Node, clean_text, given, read_object
from battles.engine.core.own_traits.limits import no_abilities
from battles.engine.core.own_traits.vocabulary import KIND_NAMES, KINDS, Term
from battles.engine.core.ruleset import RuleSet

MAX_EFFECTS = 3
MAX_FLAVOUR = 140
MAX_TEXT = 240
MAX_SURCHARGE = 500
TRAIT_LISTS = ("traits", "add_traits", "drop_traits")
_DEFINED = (Mapping, OwnTrait)
DEEPEST = 10
"""No file has a list of traits that is nested deeper than this."""


def _key(rules: RuleSet, value: object) -> str:
    if not re.fullmatch(r"[\w-]+", key := clean_text(value)):
        raise BadInput(f"{quoted(key)} is not a key such as mirror_hull.")
    if stock := rules.traits.get(slug(key)):
        raise BadInput(f"{quoted(key)} is the key of the stock trait {stock.name}.")
    return key


def _term(rules: RuleSet, key: str, kind: str) -> Term:
    terms = {term.key: term for term in rules.vocabulary.terms}
    if key not in terms:
        hint = did_you_mean(key, terms) or f" Choose from: {', '.join(terms)}."
        raise BadInput(f"{quoted(key)} is not a known effect.{hint}")
    if not terms[key].suits(kind):
        raise BadInput(f"{quoted(key)} is an effect on a whole ship, so a weapon cannot have it.")
    return terms[key]


def _effects(rules: RuleSet, kind: str, value: object, least: int) -> tuple[tuple[str, int], ...]:
    if not isinstance(value, Mapping):
        raise BadInput(f"expected an object of effects and amounts, not {quoted(value)}.")
    amounts = {}
    for key, amount in value.items():
        term = _term(rules, key, kind)
        with naming(key):
            amounts[key] = whole_number(amount, term.low, term.high)
    effects = tuple((t.key, amounts[t.key]) for t in rules.vocabulary.terms if amounts.get(t.key))
    if not least <= len(effects) <= MAX_EFFECTS:
        raise BadInput(f"a trait has 1 to {MAX_EFFECTS} effects, not {len(effects)}.")
    return effects


def _ability(rules: RuleSet, node: Node) -> Ability:
    vocabulary = rules.vocabulary
    triggers, effects = vocabulary.triggers, vocabulary.ability_effects
    on = node.read("on", lambda word: find_option(word, triggers, "trigger"), "", required=True)
    do = node.read("do", lambda word: find_option(word, effects, "effect"), "", required=True)
    most = vocabulary.trigger(on).most_uses if on else MAX_USES
    ability = Ability(on, do, node.read("uses", lambda n: whole_number(n, 1, most), 1))
    if on and do and not vocabulary.plays(ability):
        suited = ", ".join(vocabulary.ability_effect(do).on)
        node.fault("do", f"{quoted(do)} cannot follow {quoted(on)}. Its triggers are: {suited}.")
    return ability


def _ability_of(rules: RuleSet, node: Node, name: str, kind: str) -> Ability | None:
    if not node.has("ability"):
        return None
    if not rules.vocabulary.triggers:
        node.fault("ability", no_abilities(name, rules.name, rules.version))
        return None
    if kind == "weapon":
        node.fault("ability", "an ability belongs to a whole ship, so a weapon cannot have one.")
    return node.child("ability", lambda ability: _ability(rules, ability))


def definition(rules: RuleSet, node: Node) -> OwnTrait:
    kind = node.read("kind", lambda word: find_option(word, KINDS, "kind of trait"), "", True)
    text = node.read("text", lambda text: clean_text(text, MAX_TEXT), "")
    # Text that was refused for its length is still there in place of effects.
    has_text = bool(str(node.data.get("text") or "").strip())
    least = 0 if node.has("ability") else 1
    needs_effects = least > 0 and not has_text
    whens = rules.vocabulary.whens
    own = OwnTrait(
        key=node.read("key", lambda key: _key(rules, key), "", required=True),
        name=(name := node.name()),
        kind=kind,
        flavour=node.read("flavour", lambda text: clean_text(text, MAX_FLAVOUR), ""),
        when=node.read("when", lambda word: find_option(word, whens, "condition"), ALWAYS),
        effects=node.read("effects", lambda e: _effects(rules, kind, e, least), (), needs_effects),
        text=text,
        surcharge=node.read("surcharge", lambda n: whole_number(n, 0, MAX_SURCHARGE), 0),
        ability=_ability_of(rules, node, name, kind),
    )
    is_composed = own.effects or own.when != ALWAYS
    if text and is_composed:
        node.fault("text", "a trait has a condition and effects, or plain text, but not both.")
    elif text and own.ability:
        node.fault("text", "a trait has an ability, or plain text, but not both.")
    elif own.ability and own.when != ALWAYS and not node.data.get("effects"):
        node.fault("when", "a condition governs effects, and an ability has its trigger instead.")
    if own.surcharge and not text:
        node.fault("surcharge", "only a plain-text rule has one. Effects are priced for you.")
    return own


def read_own(rules: RuleSet, data: object) -> OwnTrait:
    return read_object(data, lambda node: definition(rules, node))


def define(rules: RuleSet, node: Node) -> None:
    """Read a file's `own_traits`, so that any list of traits within it may use their keys."""
    for own in node.children("own_traits", MAX_OWN_TRAITS, lambda one: definition(rules, one)):
        if own.key and node.defined.setdefault(own.key, own) is not own:
            node.fault("own_traits", f"more than one has the key {quoted(own.key)}.")


def read_refs(rules: RuleSet, node: Node, kind: str, key: str = "traits") -> tuple[TraitRef, ...]:
    """A list of traits of one kind: the stock ones in their declared order, and then any own."""

    def clean(words: object) -> tuple[TraitRef, ...]:
        stock, what = rules.traits_of_kind(kind), KIND_NAMES[kind]
        if not isinstance(words, list | tuple):
            raise BadInput(f"expected a list, not {quoted(words)}.")
        if len(written := [word for word in words if isinstance(word, _DEFINED)]) > MAX_OWN_TRAITS:
            raise BadInput(
                f"{len(written)} own traits are too many; the limit is {MAX_OWN_TRAITS}."
            )
        named = [word for word in words if not isinstance(word, _DEFINED)]
        offered = (*stock, *(Option(own.key, own.name) for own in node.defined.values()))
        keys = find_options(named, offered, what)
        own = {node.defined[key] for key in keys if key in node.defined}
        own |= {w if isinstance(w, OwnTrait) else read_own(rules, w) for w in written}
        for one in own:
            if one.kind not in (kind, ""):
                raise BadInput(f"{quoted(one.key)} is a {KIND_NAMES[one.kind]}, not a {what}.")
        return (*(key for key in keys if key not in node.defined), *sorted(own))

    return node.read(key, clean, ())


def write_own(own: OwnTrait) -> Json:
    head = {"key": own.key, "name": own.name, "kind": own.kind, **given(flavour=own.flavour)}
    if own.text:
        return {**head, "text": own.text, "surcharge": own.surcharge}
    effects = {"when": own.when, "effects": dict(own.effects)} if own.effects else {}
    return {**head, **effects, **given(ability=own.ability and asdict(own.ability))}


def write_refs(refs: Iterable[TraitRef]) -> list[str | Json]:
    return [ref if isinstance(ref, str) else write_own(ref) for ref in refs]


def stored_own(rules: RuleSet, stored: Json) -> OwnTrait:
    """Read what `write_own` wrote, unchecked. A database may have reordered the effects."""
    amounts = stored.get("effects", {})
    effects = tuple((t.key, amounts[t.key]) for t in rules.vocabulary.terms if t.key in amounts)
    ability = Ability(**stored["ability"]) if "ability" in stored else None
    return OwnTrait(**{**stored, "effects": effects, "ability": ability})


def stored_refs(rules: RuleSet, stored: Sequence[str | Json]) -> tuple[TraitRef, ...]:
    """Read stored traits in their usual order, which editing a definition may have upset."""
    own = {stored_own(rules, ref) for ref in stored if not isinstance(ref, str)}
    return (*(ref for ref in stored if isinstance(ref, str)), *sorted(own))


def _each_ref(
    data: Any, change: Callable[[Any], object], lists: tuple[str, ...], depth: int = 0
) -> Any:
    if depth > DEEPEST or not isinstance(data, dict | list):
        return data
    if isinstance(data, list):
        return [_each_ref(item, change, lists, depth + 1) for item in data]
    return {
        key: [change(ref) for ref in value]
        if key in lists and isinstance(value, list)
        else _each_ref(value, change, lists, depth + 1)
        for key, value in data.items()
    }


def rewritten(
    data: Json, change: Callable[[Json], object], lists: tuple[str, ...] = TRAIT_LISTS
) -> Json:
    """Copy written JSON, passing each definition in a list of traits through `change`."""
    return dict(_each_ref(data, lambda ref: ref if isinstance(ref, str) else change(ref), lists))


def definitions_in(data: Json) -> list[Json]:
    """Find every definition in written JSON, whether or not they have been gathered."""
    found: list[Json] = []
    rewritten(data, found.append, ("own_traits", *TRAIT_LISTS))
    return found


def has_abilities(data: Json) -> bool:
    """Tell whether written JSON defines any ability, which raises the version of its file."""
    return any("ability" in own for own in definitions_in(data))


def unplayed_in(data: Json) -> tuple[str, ...]:
    """Name the plain-text rules that are defined in written JSON."""
    return tuple(sorted({own["name"] for own in definitions_in(data) if "text" in own}))


def spread(rules: RuleSet, data: Json) -> Json:
    """Undoes `gathered`, for values that are to be read a part at a time."""
    if "own_traits" not in data:
        return data

    def read(node: Node) -> dict[str, OwnTrait]:
        define(rules, node)
        return node.defined

    defined = read_object({"own_traits": data["own_traits"]}, read)

    def in_full(ref: Any) -> Any:
        return write_own(defined[ref]) if isinstance(ref, str) and ref in defined else ref

    rest = {key: value for key, value in data.items() if key != "own_traits"}
    return dict(_each_ref(rest, in_full, TRAIT_LISTS))


def gathered(data: Json) -> Json:
    """With its definitions gathered under `own_traits`, if it has any.

    Two that share a key are told apart by a number. Those of a draft that has too many stay where
    they are, so that it can still be read back.
    """
    defined: dict[str, Json] = {}

    def key_for(own: Json) -> str | Json:
        numbered = (f"{own['key'][: MAX_NAME - 3]}_{number}" for number in count(2))
        key = own["key"]
        while defined.get(key, own) != own:
            key = next(numbered)
        if key not in defined and len(defined) == MAX_OWN_TRAITS:
            return own
        defined[key] = own
        return str(key)

    keyed = rewritten(data, key_for)
    return {**keyed, **given(own_traits=[own | {"key": key} for key, own in defined.items()])}
