"""Writing a trait on a faction's page, and giving it to the faction or to one of its things."""

from functools import cached_property
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.refits import in_declared_order
from battles.engine.core.own_traits.file import write_refs
from battles.engine.core.own_traits.holding import held
from battles.forms import cleaned
from fleet.accounts.models import SignedInRequest
from fleet.collection.army_lists import writing
from fleet.collection.army_lists.drafts import editing
from fleet.collection.designs.services import update_design
from fleet.collection.factions.services import change_faction
from fleet.collection.trait_editor.bearers import Bearers, bearers_of
from fleet.collection.trait_editor.forms import ComposedForm, PlainForm, TraitForm
from fleet.collection.trait_editor.previews import Preview, preview_of, without
from fleet.collection.trait_editor.services import update_trait, write_trait
from fleet.collection.traits.models import OwnTrait
from fleet.collection.workshop.bench import Bench, go_to, known_as
from fleet.collection.workshop.editors import Chip, Editor


def _preview(bench: Bench, own: engine.OwnTrait, design_id: str = "") -> Preview:
    """Price the trait on the ship that is named, or one that bears it, or else on any."""
    designs = dict(zip(bench.draft.design_ids, (s.design for s in bench.army.ships), strict=True))
    bearers = [design for design in designs.values() if own in held(design)]
    others = [*bearers, *designs.values(), *bench.rules.stock.designs]
    flag = bench.army.faction
    flag = replace(flag, traits=tuple(ref for ref in flag.traits if ref != own))
    return preview_of(bench.rules, own, without(designs.get(design_id, others[0]), own), flag)


def trait_chip(bench: Bench, row: OwnTrait) -> Chip:
    note = "Ability" if "ability" in row.definition else row.kind_name.capitalize()
    return Chip(bench.address("rules", row.pk), row.name, note)


class TraitEditor(Editor[TraitForm]):
    key = "trait"

    def __init__(self, bench: Bench, item: str = "") -> None:
        super().__init__(bench, item)
        self.row = OwnTrait.objects.owned_by(bench.user).filter(game=bench.rules.key).find(item)
        self.chip = trait_chip(bench, self.row)

    @property
    def revision(self) -> int:
        return self.row.revision

    @cached_property
    def preview(self) -> Preview:
        return _preview(self.bench, self.row.snapshot())

    @cached_property
    def bearers(self) -> Bearers:
        return bearers_of(self.bench.user, self.row.game, self.row.snapshot(), most=8)

    def form_for(self, data: Any, files: Any) -> TraitForm:
        form_class = PlainForm if self.row.definition.get("text") else ComposedForm
        return form_class(self.bench.rules, data, self.row)

    def save(self, form: TraitForm) -> None:
        user = self.bench.user
        update_trait(user=user, trait=self.row, content=form.content(), revision=form.opened_on)


def new_trait_form(bench: Bench, query: QueryDict, data: Any = None) -> TraitForm:
    """The composer, with a choice of bearer for each kind. The address may name the first."""
    form_class = PlainForm if "plain" in query else ComposedForm
    form = form_class(bench.rules, data, kind=query.get("kind", "faction"))
    bearers = {
        "ship": [(design.pk, design.name) for design in bench.draft.designs],
        "weapon": [(weapon.identity, weapon.name) for weapon in bench.army.armoury],
        "talent": [(ace.identity, ace.name) for ace in bench.army.aces],
        "faction": [(bench.faction.pk, bench.faction.name)],
    }
    for kind, choices in bearers.items():
        form.fields[f"bearer_{kind}"] = forms.ChoiceField(
            label="Give it to",
            choices=[*choices, ("", "Nothing yet")],
            required=False,
            initial=query.get("bearer", choices[0][0] if choices else ""),
            widget=forms.Select({"data-when": "kind", "data-values": kind}),
        )
    return form


def _give(bench: Bench, own: engine.OwnTrait, bearer: str) -> None:
    user, faction = bench.user, bench.faction

    def added(traits: tuple[engine.TraitRef, ...]) -> tuple[engine.TraitRef, ...]:
        return in_declared_order(bench.rules, (*traits, own))

    match own.kind:
        case "faction":
            change_faction(user=user, faction=faction, traits=added(bench.army.faction.traits))
        case "ship":
            design = bench.draft.designs[bench.shown.place_of(bearer)]
            content = replace(old := design.snapshot(), traits=added(old.traits))
            update_design(user=user, design=design, content=content)
        case "weapon":
            weapon = known_as(bench.army.armoury, bearer)
            armed = replace(weapon, traits=added(weapon.traits))
            writing.put_weapon(user=user, faction=faction, weapon=armed, old_name=weapon.name)
        case "talent":
            ace = known_as(bench.army.aces, bearer)
            with editing(user, faction) as parts:
                written = parts["aces"][bench.army.aces.index(ace)]
                written["traits"] = write_refs(added(ace.pilot.traits))


@login_required
@require_POST
def add_trait(request: SignedInRequest, pk: str) -> HttpResponse:
    """Keep a new trait, give it to its bearer, and go back to that."""
    bench = Bench.open(request.user, pk)
    given = cleaned(form := new_trait_form(bench, request.GET, request.POST))
    with transaction.atomic():
        row = write_trait(user=bench.user, game=bench.rules.key, content=form.content())
        if bearer := given[f"bearer_{given['kind']}"]:
            _give(bench.reopened(), row.snapshot(), bearer)
    part = {"ship": "ships", "weapon": "armoury", "talent": "pilots"}.get(given["kind"])
    if part and bearer:
        return go_to(request, bench.address(part, bearer))
    return go_to(request, bench.address("rules", row.pk))


@login_required
@require_POST
def preview_trait(request: SignedInRequest, pk: str) -> HttpResponse:
    bench = Bench.open(request.user, pk)
    own = (form := new_trait_form(bench, request.GET, request.POST)).draft()
    preview = own and _preview(bench, own, request.POST.get("bearer_ship", ""))
    context = {"form": form, "preview": preview}
    return render(request, "collection/trait_editor/preview.html#reading", context)
