"""Adding, removing and reordering a faction's things. Each act says which part to show next."""

from collections.abc import Callable

from django import forms
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpResponse, QueryDict
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from battles.engine.core.army_lists.lists import recruit_for
from battles.engine.core.errors import BadInput, quoted
from battles.engine.core.fields import Option, find_option
from battles.forms import TextField, cleaned
from battles.ownership import lock_collection
from fleet.accounts.models import SignedInRequest
from fleet.collection.army_lists import writing
from fleet.collection.designs.forms import blank_weapon
from fleet.collection.designs.models import Design
from fleet.collection.designs.roles import roles
from fleet.collection.designs.services import create_design
from fleet.collection.trait_editor.services import keep_trait
from fleet.collection.workshop.bench import Bench, go_to, known_as


class _NameForm(forms.Form):
    name = TextField()


def _new_name(given: QueryDict, taken: list[str]) -> str:
    name = str(cleaned(_NameForm(given))["name"])
    if name.casefold() in map(str.casefold, taken):
        raise BadInput(f"This faction has one called {quoted(name)} already.")
    return name


def _add_ship(bench: Bench, given: QueryDict) -> str:
    offered = {role.key: role for role in roles(bench.rules)}
    options = (Option(role.key, role.name) for role in offered.values())
    role = offered[find_option(given.get("role"), options, "role")]
    name = _new_name(given, [listing.name for listing in bench.army.ships])
    content = replace(role.design, name=name)
    design = create_design(user=bench.user, game=bench.rules.key, content=content)
    writing.list_ship(user=bench.user, faction=bench.faction, design=design)
    return bench.address("ships", design.pk)


def _list_design(bench: Bench, given: QueryDict) -> str:
    design = Design.objects.visible_to(bench.user).find(given.get("item"))
    writing.list_ship(user=bench.user, faction=bench.faction, design=design)
    return bench.address("ships", bench.reopened().draft.design_ids[-1])


def _move_ship(bench: Bench, given: QueryDict) -> str:
    pk, places = given.get("item", ""), -1 if given["action"] == "earlier" else 1
    writing.move_ship(user=bench.user, faction=bench.faction, design_id=pk, places=places)
    return bench.address("ships", pk)


def _remove_ship(bench: Bench, given: QueryDict) -> str:
    writing.unlist_ship(user=bench.user, faction=bench.faction, design_id=given.get("item", ""))
    return bench.address("ships")


def _add_weapon(bench: Bench, given: QueryDict) -> str:
    name = _new_name(given, [weapon.name for weapon in bench.army.armoury])
    weapon = replace(blank_weapon(bench.rules), name=name)
    writing.put_weapon(user=bench.user, faction=bench.faction, weapon=weapon)
    return bench.address("armoury", bench.reopened().army.armoury[-1].identity)


def _remove_weapon(bench: Bench, given: QueryDict) -> str:
    weapon = known_as(bench.army.armoury, given.get("item", ""))
    writing.remove_weapon(user=bench.user, faction=bench.faction, name=weapon.name)
    return bench.address("armoury")


def _add_pilot(bench: Bench, given: QueryDict) -> str:
    name = _new_name(given, [ace.name for ace in bench.army.aces])
    pilot = recruit_for(bench.rules, None, name, bench.rules.ranks[-1].key)
    writing.put_ace(user=bench.user, faction=bench.faction, pilot=pilot, design_ids=[])
    return bench.address("pilots", bench.reopened().army.aces[-1].identity)


def _remove_pilot(bench: Bench, given: QueryDict) -> str:
    ace = known_as(bench.army.aces, given.get("item", ""))
    writing.remove_ace(user=bench.user, faction=bench.faction, name=ace.name)
    return bench.address("pilots")


def _keep_trait(bench: Bench, given: QueryDict) -> str:
    """A trait that came with a copy must be among its owner's traits before it can be edited."""
    for own in bench.own:
        if own.id == given.get("item"):
            row = keep_trait(user=bench.user, game=bench.rules.key, content=own)
            return bench.address("rules", row.pk)
    raise Http404("That trait is no longer in this faction.")


ACTS: dict[str, Callable[[Bench, QueryDict], str]] = {
    "add_ship": _add_ship,
    "list_design": _list_design,
    "earlier": _move_ship,
    "later": _move_ship,
    "remove_ship": _remove_ship,
    "add_weapon": _add_weapon,
    "remove_weapon": _remove_weapon,
    "add_pilot": _add_pilot,
    "remove_pilot": _remove_pilot,
    "keep_trait": _keep_trait,
}


@login_required
@require_POST
@transaction.atomic
def arrange(request: SignedInRequest, pk: str) -> HttpResponse:
    lock_collection(request.user)
    bench = Bench.open(request.user, pk)
    if not (act := ACTS.get(request.POST.get("action", ""))):
        raise BadInput("that is not something that a faction can do.", field="action")
    return go_to(request, act(bench, request.POST))
