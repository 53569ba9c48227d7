"""The grid that compares a faction's ships. An edit there changes one figure, and nothing else."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from msgspec.structs import asdict, replace

from battles.alphabet import plain
from battles.engine.core import fleet as engine
from battles.engine.core.fields import Field
from battles.engine.core.legality import design_problems
from battles.forms import cleaned, form_field
from battles.ownership import lock_collection
from fleet.accounts.models import SignedInRequest
from fleet.collection.army_lists.book import Entry
from fleet.collection.army_lists.drafts import editing
from fleet.collection.designs.services import update_design
from fleet.collection.workshop.bench import Bench
from fleet.collection.workshop.list_forms import TermsForm

TERMS = {key: TermsForm.base_fields[key] for key in ("least", "most", "adjust")}


@dataclass(frozen=True)
class Cell:
    key: str
    field: forms.Field
    value: object
    applies: bool = True


def _figures(fields: Iterable[Field]) -> dict[str, Field]:
    return {field.key: field for field in fields if field.kind == "number"}


def _cells(fields: Iterable[Field], stats: Mapping[str, Any]) -> list[Cell]:
    figures = _figures(fields).values()
    return [Cell(f.key, form_field(f), stats[f.key], f.applies(stats)) for f in figures]


@dataclass(frozen=True)
class Row:
    entry: Entry

    @property
    def cells(self) -> list[Cell]:
        listing = self.entry.listing
        terms = [Cell(key, field, getattr(listing, key)) for key, field in TERMS.items()]
        return _cells(self.entry.rules.ship_fields, listing.design.stats) + terms

    @property
    def weapons(self) -> Iterator[tuple[engine.Weapon, list[Cell]]]:
        for weapon in self.entry.listing.design.weapons:
            yield weapon, _cells(self.entry.rules.weapon_fields, weapon.stats)

    @property
    def problems(self) -> list[str]:
        return list(design_problems(self.entry.rules, self.entry.listing.design))

    def order(self, key: str) -> tuple[int, str]:
        """Rank it by a figure, with the highest first, and then by name."""
        listing = self.entry.listing
        priced = {"points": self.entry.points, "adjust": listing.adjust}
        figures = asdict(listing) | listing.design.stats | priced
        figure = figures.get(key)
        return -figure if isinstance(figure, int) else 0, plain(listing.name)


def grid_of(bench: Bench, sort: str) -> dict[str, Any]:
    rows = [Row(entry) for entry in bench.book.entries]
    return {
        "rows": sorted(rows, key=lambda row: row.order(sort)) if sort else rows,
        "sort": sort,
        "dearest": max((row.entry.points for row in rows), default=0),
    }


def _value(field: forms.Field, data: Any) -> Any:
    form = forms.Form(data)
    form.fields["value"] = field
    return cleaned(form)["value"]


def _with_figure(thing: Any, fields: Iterable[Field], key: str, data: Any) -> Any:
    """Give a design or a weapon with one figure changed."""
    if not (field := _figures(fields).get(key)):
        raise Http404("There is no such figure.")
    return replace(thing, stats=thing.stats | {key: _value(form_field(field), data)})


def _edited(bench: Bench, design: engine.Design, key: str, data: Any) -> engine.Design:
    if "weapon" not in data:
        return _with_figure(design, bench.rules.ship_fields, key, data)  # type: ignore[no-any-return]
    # The name guards against a page from before the ship's weapons were rearranged.
    places = {f"{place} {weapon.name}": place for place, weapon in enumerate(design.weapons)}
    if (place := places.get(data["weapon"])) is None:
        raise Http404("That weapon is no longer on this ship.")
    weapons = list(design.weapons)
    weapons[place] = _with_figure(weapons[place], bench.rules.weapon_fields, key, data)
    return replace(design, weapons=tuple(weapons))


@login_required
@require_POST
@transaction.atomic
def set_figure(request: SignedInRequest, pk: str, design_id: str) -> HttpResponse:
    lock_collection(request.user)
    bench, key = Bench.open(request.user, pk), request.POST.get("figure", "")
    design = bench.draft.designs[place := bench.shown.place_of(design_id)]
    if key in TERMS:
        with editing(bench.user, bench.faction) as parts:
            parts["army_list"][place][key] = _value(TERMS[key], request.POST)
    else:
        content = _edited(bench, design.snapshot(), key, request.POST)
        update_design(user=bench.user, design=design, content=content)
    army = bench.reopened().army
    row = Row(Entry(bench.rules, army, design_id, army.ships[place]))
    return render(request, "collection/workshop/compare.html#price", {"row": row})
