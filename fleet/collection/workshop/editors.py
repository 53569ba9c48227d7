"""The forms of the page that save themselves. Each editor knows one thing, and how to store it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeVar
from urllib.parse import urlencode

from battles.engine.core import fleet as engine
from battles.engine.core.army_lists.lists import Ace
from battles.engine.core.fleetfile import write_weapon
from battles.engine.core.legality import design_problems, pilot_problems
from battles.engine.core.pricing import Bill
from battles.ownership import revision_of
from fleet.collection.army_lists import writing
from fleet.collection.army_lists.book import AceEntry, Entry, figures_of, mount_of
from fleet.collection.designs.forms import DesignForm
from fleet.collection.editing import EditForm
from fleet.collection.factions.emblems import keep_emblem, read_upload
from fleet.collection.factions.services import change_faction, columns_of
from fleet.collection.workshop.bench import Bench, known_as
from fleet.collection.workshop.faction_forms import FactionForm, LookForm, LoreForm, RulesForm
from fleet.collection.workshop.list_forms import AceForm, ArmouryForm, TermsForm

Form = TypeVar("Form", bound=EditForm)
SAMPLE_NAMES = 6


@dataclass(frozen=True)
class Chip:
    """One ship, weapon, named pilot or trait, in the list beside its editor."""

    address: str
    name: str
    note: str
    silhouette: str | None = None


class Editor(Generic[Form]):
    """Its template has two partials: `fields`, and the `verdict` that stands beside the card."""

    key: ClassVar[str]
    redraws_cover: ClassVar[bool] = False
    chip: Chip | None = None

    def __init__(self, bench: Bench, item: str = "") -> None:
        self.bench, self.item = bench, item

    @property
    def template(self) -> str:
        return f"collection/workshop/editors/{self.key}.html"

    @property
    def query(self) -> str:
        return urlencode({"item": self.item})

    @cached_property
    def form(self) -> Form:
        return self.form_for(None, None)

    @property
    def revision(self) -> int:
        """A form sends this back, so that it cannot silently undo an edit made elsewhere."""
        raise NotImplementedError

    def form_for(self, data: Any, files: Any) -> Form:
        raise NotImplementedError

    def save(self, form: Form) -> None:
        raise NotImplementedError


class FactionEditor(Editor[FactionForm]):
    form_class: ClassVar[type[FactionForm]]

    @property
    def revision(self) -> int:
        return revision_of(columns_of(self.bench.faction, self.form_class.EDITS))

    def form_for(self, data: Any, files: Any) -> FactionForm:
        bench = self.bench
        return self.form_class(bench.rules, bench.army.faction, data, files, bench.own)

    def changes(self, form: FactionForm) -> dict[str, Any]:
        return form.changes()

    def save(self, form: FactionForm) -> None:
        user, faction = self.bench.user, self.bench.faction
        change_faction(user=user, faction=faction, revision=form.opened_on, **self.changes(form))


class LookEditor(FactionEditor):
    key, form_class, redraws_cover = "look", LookForm, True

    def changes(self, form: FactionForm) -> dict[str, Any]:
        if not (emblem := form.read_picture("upload", read_upload)):
            return form.changes()
        return form.changes() | {"emblem": keep_emblem(user=self.bench.user, emblem=emblem)}


class LoreEditor(FactionEditor):
    key, form_class = "lore", LoreForm

    @property
    def samples(self) -> dict[str, list[str]]:
        bench = self.bench
        return {
            "Recruits": bench.pilot_names(SAMPLE_NAMES),
            "Ships": bench.ship_names(SAMPLE_NAMES),
        }


class RulesEditor(FactionEditor):
    key, form_class = "rules", RulesForm


def ship_chip(bench: Bench, entry: Entry) -> Chip:
    address = bench.address("ships", entry.design_id)
    return Chip(address, entry.listing.name, f"{entry.points} pts", entry.silhouette)


class ShipEditor(Editor[Form]):
    """A ship has two editors, for its design and for its terms, which share one verdict."""

    def __init__(self, bench: Bench, item: str = "") -> None:
        super().__init__(bench, item)
        self.place = bench.shown.place_of(item)
        self.design = bench.draft.designs[self.place]
        self.entry = Entry(bench.rules, bench.army, item, bench.army.ships[self.place])
        self.chip = ship_chip(bench, self.entry)

    @property
    def bill(self) -> Bill:
        rules = self.bench.rules
        return rules.bill(self.entry.listing.ship(rules), self.bench.army.faction)

    @property
    def problems(self) -> list[str]:
        return list(design_problems(self.bench.rules, self.entry.listing.design))


class DesignEditor(ShipEditor[DesignForm]):
    key = "design"

    @property
    def revision(self) -> int:
        return self.design.revision

    def form_for(self, data: Any, files: Any) -> DesignForm:
        bench = self.bench
        return DesignForm(bench.rules, data, files, self.design, bench.own, bench.army.faction)

    def save(self, form: DesignForm) -> None:
        form.save(self.bench.user)


class TermsEditor(ShipEditor[TermsForm]):
    key = "terms"

    @property
    def revision(self) -> int:
        return revision_of(self.bench.draft.parts()["army_list"][self.place])

    def form_for(self, data: Any, files: Any) -> TermsForm:
        bench = self.bench
        return TermsForm(bench.rules, bench.draft, self.entry.listing, data, bench.own)

    def save(self, form: TermsForm) -> None:
        writing.set_terms(
            user=self.bench.user,
            faction=self.bench.faction,
            design_id=self.item,
            revision=form.opened_on,
            **form.terms(),
        )


def weapon_chip(bench: Bench, weapon: engine.Weapon) -> Chip:
    figures = figures_of(mount_of(bench.rules, weapon))
    return Chip(bench.address("armoury", weapon.identity), weapon.name, figures)


class WeaponEditor(Editor[ArmouryForm]):
    key = "weapon"

    def __init__(self, bench: Bench, item: str = "") -> None:
        super().__init__(bench, item)
        self.weapon = known_as(bench.army.armoury, item)
        self.mount = mount_of(bench.rules, self.weapon)
        self.chip = weapon_chip(bench, self.weapon)

    @property
    def revision(self) -> int:
        return revision_of(write_weapon(self.weapon, ids=True))

    @property
    def carriers(self) -> list[str]:
        return [ship.name for ship in self.bench.army.ships if self.weapon in ship.design.weapons]

    @property
    def takers(self) -> list[str]:
        return [ship.name for ship in self.bench.army.ships if self.weapon.name in ship.weapons]

    def form_for(self, data: Any, files: Any) -> ArmouryForm:
        return ArmouryForm(self.bench.rules, data, "weapon", self.weapon, self.bench.own)

    def save(self, form: ArmouryForm) -> None:
        writing.put_weapon(
            user=self.bench.user,
            faction=self.bench.faction,
            weapon=form.content(),
            old_name=self.weapon.name,
            revision=form.opened_on,
        )


def pilot_chip(bench: Bench, ace: Ace) -> Chip:
    rank = bench.rules.rank_of(ace.pilot)
    return Chip(bench.address("pilots", ace.identity), ace.name, f"{'★' * rank.stars} {rank.name}")


class PilotEditor(Editor[AceForm]):
    key = "pilot"

    def __init__(self, bench: Bench, item: str = "") -> None:
        super().__init__(bench, item)
        self.ace = known_as(bench.army.aces, item)
        self.entry = AceEntry(bench.rules, bench.army, self.ace)
        self.chip = pilot_chip(bench, self.ace)

    @property
    def revision(self) -> int:
        return revision_of(self.bench.draft.parts()["aces"][self.bench.army.aces.index(self.ace)])

    @property
    def problems(self) -> list[str]:
        return list(pilot_problems(self.bench.rules, self.ace.pilot))

    def form_for(self, data: Any, files: Any) -> AceForm:
        return AceForm(self.bench.rules, self.bench.draft, self.ace, data, self.bench.own)

    def save(self, form: AceForm) -> None:
        writing.put_ace(
            user=self.bench.user,
            faction=self.bench.faction,
            pilot=form.pilot(),
            design_ids=form.cleaned_data["ships"],
            story=form.cleaned_data["story"],
            old_name=self.ace.name,
            revision=form.opened_on,
        )
