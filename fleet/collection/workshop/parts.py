"""What each part of the page shows. A part gives the name of its template, and its context."""

from collections.abc import Callable, Sequence
from typing import Any

from django.http import QueryDict

from battles.engine.core.army_lists.lists import MAX_ACES, MAX_ARMOURY, MAX_LISTED
from battles.engine.core.own_traits.holding import held
from fleet.collection.designs.models import Design
from fleet.collection.designs.roles import roles
from fleet.collection.traits.models import OwnTrait
from fleet.collection.workshop import editors
from fleet.collection.workshop.bench import Bench
from fleet.collection.workshop.grid import grid_of
from fleet.collection.workshop.own_traits import TraitEditor, new_trait_form, trait_chip
from fleet.collection.workshop.publishing import publishing_of

Part = tuple[str, dict[str, Any]]


def _chosen(query: QueryDict, items: Sequence[str]) -> str:
    """Open the thing that the address names or, if that has gone, the first. Blank adds one."""
    if "new" in query or not items:
        return ""
    return item if (item := query.get("item", "")) in items else items[0]


def _look(bench: Bench, query: QueryDict) -> Part:
    return "page", {"editor": editors.LookEditor(bench)}


def _lore(bench: Bench, query: QueryDict) -> Part:
    return "page", {"editor": editors.LoreEditor(bench)}


def _rules(bench: Bench, query: QueryDict) -> Part:
    kept = OwnTrait.objects.owned_by(bench.user).filter(game=bench.rules.key)
    borne, rows = held(bench.army), {row.snapshot(): row for row in kept}
    item = query.get("item", "")
    listed = [row for own, row in rows.items() if own in borne or row.pk == item]
    context: dict[str, Any] = {
        "chips": [trait_chip(bench, row) for row in listed],
        "strays": [own for own in borne if own not in rows],
    }
    if "new" in query:
        return "rules", context | {"form": new_trait_form(bench, query)}
    if any(row.pk == item for row in listed):
        return "rules", context | {"editor": TraitEditor(bench, item)}
    return "rules", context | {"editor": editors.RulesEditor(bench)}


def _ships(bench: Bench, query: QueryDict) -> Part:
    ids = bench.draft.design_ids
    chips = [editors.ship_chip(bench, entry) for entry in bench.book.entries]
    context: dict[str, Any] = {"chips": chips, "most": MAX_LISTED}
    if item := _chosen(query, ids):
        design, terms = editors.DesignEditor(bench, item), editors.TermsEditor(bench, item)
        return "ships", context | {"editor": design, "terms": terms}
    designs = Design.objects.filter(game=bench.rules.key)
    return "ships", context | {
        "names": bench.ship_names(1),
        "roles": roles(bench.rules),
        "own_designs": designs.owned_by(bench.user).exclude(pk__in=ids),
        "stock_designs": designs.stock().exclude(name__in=[chip.name for chip in chips]),
    }


def _armoury(bench: Bench, query: QueryDict) -> Part:
    item = _chosen(query, [weapon.identity for weapon in bench.army.armoury])
    return "armoury", {
        "chips": [editors.weapon_chip(bench, weapon) for weapon in bench.army.armoury],
        "most": MAX_ARMOURY,
        "editor": item and editors.WeaponEditor(bench, item),
    }


def _pilots(bench: Bench, query: QueryDict) -> Part:
    item = _chosen(query, [ace.identity for ace in bench.army.aces])
    return "pilots", {
        "chips": [editors.pilot_chip(bench, ace) for ace in bench.army.aces],
        "most": MAX_ACES,
        "editor": item and editors.PilotEditor(bench, item),
        "names": bench.pilot_names(1),
    }


def _compare(bench: Bench, query: QueryDict) -> Part:
    return "compare", grid_of(bench, query.get("sort", ""))


def _publish(bench: Bench, query: QueryDict) -> Part:
    return "publish", publishing_of(bench)


PARTS: dict[str, Callable[[Bench, QueryDict], Part]] = {
    "look": _look,
    "lore": _lore,
    "rules": _rules,
    "ships": _ships,
    "armoury": _armoury,
    "pilots": _pilots,
    "compare": _compare,
    "publish": _publish,
}
