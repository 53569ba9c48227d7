from collections.abc import Iterable
from typing import Any

from django import forms

from battles.engine.core import fleet as engine
from battles.engine.core.errors import BadInput
from battles.engine.core.fields import slug
from battles.engine.core.nodes import Json
from battles.engine.core.own_traits import file
from battles.engine.core.own_traits.vocabulary import KINDS, Moment, Term, Vocabulary, signed
from battles.engine.core.ruleset import RuleSet
from battles.forms import TextField
from fleet.accounts.models import User
from fleet.collection.designs.models import Design
from fleet.collection.editing import EditForm
from fleet.collection.traits.models import OwnTrait

OWN_DESIGNS = 60


def _key_for(name: str) -> str:
    return slug(name)[: engine.MAX_NAME] or "own_trait"


def _shown_when(sibling: str, values: Iterable[str]) -> forms.Select:
    return forms.Select({"data-when": sibling, "data-values": " ".join(values)})


class TraitForm(EditForm):
    """The fields that composed and plain-text traits share. A subclass adds the rule itself."""

    plain = False

    name = TextField()
    flavour = TextField(label="A line of flavour", max_length=file.MAX_FLAVOUR, required=False)
    kind = forms.ChoiceField(label="It is a", choices=[(kind.key, kind.name) for kind in KINDS])

    def __init__(
        self, rules: RuleSet, data: Any = None, trait: OwnTrait | None = None, kind: str = "ship"
    ) -> None:
        saved: Json = trait.definition if trait else {"kind": kind}
        initial = {**saved, **saved.get("effects", {}), "revision": trait and trait.revision}
        if ability := saved.get("ability"):
            initial |= ability | {f"do_{ability['on']}": ability["do"]}
        super().__init__(data, initial=initial)
        self.rules, self.trait = rules, trait
        self.fields["kind"].disabled = trait is not None

    def rule(self, given: Json) -> Json:
        raise NotImplementedError

    def _key(self, name: str) -> str:
        """A trait keeps its first key through renames, which is how a later edition is followed."""
        return str(self.trait.definition["key"]) if self.trait else _key_for(name)

    def _read(self, given: Json) -> engine.OwnTrait:
        head = {field: given.get(field) for field in ("name", "kind", "flavour")}
        return file.read_own(
            self.rules, head | self.rule(given) | {"key": self._key(given["name"])}
        )

    def clean_name(self) -> str:
        name = str(self.cleaned_data["name"])
        is_kept = self.trait is not None and self.trait.name == name
        if stock := self.rules.traits.get(self._key(name) if is_kept else _key_for(name)):
            raise forms.ValidationError(f"That is too like the stock trait {stock.name}.")
        return name

    def content(self) -> engine.OwnTrait:
        return self._read(self.cleaned_data)

    def draft(self) -> engine.OwnTrait | None:
        """Make a trait from the valid fields, so that a half-filled form has a preview too."""
        if not self.is_bound:
            return self.trait.snapshot() if self.trait else None
        self.is_valid()
        try:
            return self._read({"name": "Your trait", **self.cleaned_data})
        except BadInput:
            return None


class ComposedForm(TraitForm):
    when = forms.ChoiceField(label="Condition")

    def __init__(self, rules: RuleSet, *args: Any, **kwargs: Any) -> None:
        super().__init__(rules, *args, **kwargs)
        whens = [(when.key, when.name) for when in rules.vocabulary.whens]
        self.fields["when"] = forms.ChoiceField(label="Condition", choices=whens)
        for term in rules.vocabulary.terms:
            self.fields[term.key] = self._amount(term)
        if rules.vocabulary.triggers:
            self._offer_abilities(rules.vocabulary)

    def _offer_abilities(self, vocabulary: Vocabulary) -> None:
        """Each trigger has a list of its own, of the effects that it can fire."""
        triggers = vocabulary.triggers
        self.fields["on"] = forms.ChoiceField(
            label="Trigger",
            choices=[("", "None"), *((trigger.key, trigger.name) for trigger in triggers)],
            required=False,
            widget=_shown_when("kind", (kind.key for kind in KINDS if kind.key != "weapon")),
            error_messages={"invalid_choice": "“%(value)s” is not a known trigger."},
        )
        for trigger in triggers:
            effects = (each for each in vocabulary.ability_effects if trigger.key in each.on)
            self.fields[f"do_{trigger.key}"] = forms.ChoiceField(
                label="Effect",
                choices=[(effect.key, effect.name) for effect in effects],
                required=False,
                widget=_shown_when("on", [trigger.key]),
                error_messages={"invalid_choice": "“%(value)s” is not an effect of that trigger."},
            )
        self.fields["uses"] = forms.TypedChoiceField(
            label="Uses in a battle",
            choices=[(uses, uses) for uses in range(1, engine.MAX_USES + 1)],
            coerce=int,
            required=False,
            widget=_shown_when("on", (each.key for each in triggers if each.most_uses > 1)),
            error_messages={"invalid_choice": f"“%(value)s” is not from 1 to {engine.MAX_USES}."},
        )

    @property
    def ability_inputs(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in ("on", "uses") or field.name[:3] == "do_"]

    def _ability(self, given: Json) -> Json | None:
        if not (on := given.get("on")) or given.get("kind") == "weapon":
            return None
        return {"on": on, "do": given.get(f"do_{on}"), "uses": given.get("uses") or 1}

    def _amount(self, term: Term) -> forms.Field:
        amounts = sorted({*term.amounts, self.initial.get(term.key, 0), 0}, reverse=True)
        return forms.TypedChoiceField(
            label=term.name,
            choices=[(amount, signed(amount)) if amount else ("", "None") for amount in amounts],
            coerce=int,
            required=False,
            widget=_shown_when("kind", (kind.key for kind in KINDS if term.suits(kind.key))),
        )

    def _inputs(self, standing: bool) -> list[forms.BoundField]:
        terms = self.rules.vocabulary.terms
        return [self[term.key] for term in terms if (term.moment is Moment.STANDING) == standing]

    @property
    def conditional_inputs(self) -> list[forms.BoundField]:
        return self._inputs(standing=False)

    @property
    def standing_inputs(self) -> list[forms.BoundField]:
        return self._inputs(standing=True)

    def _chosen(self, given: Json) -> list[Term]:
        terms, kind = self.rules.vocabulary.terms, given.get("kind", "")
        return [term for term in terms if given.get(term.key) and term.suits(kind)]

    def rule(self, given: Json) -> Json:
        """A condition that governs none of the effects is dropped."""
        chosen = self._chosen(given)
        governs = any(term.moment is not Moment.STANDING for term in chosen)
        effects = {term.key: given[term.key] for term in chosen}
        when = given.get("when") if governs else None
        return {"when": when, "effects": effects or None, "ability": self._ability(given)}

    def clean(self) -> None:
        count = len(self._chosen(self.cleaned_data))
        if not count and not self._ability(self.cleaned_data) and "on" not in self.errors:
            self.add_error(None, "Choose at least one effect.")
        elif count > file.MAX_EFFECTS:
            self.add_error(None, f"That is {count} effects; the limit is {file.MAX_EFFECTS}.")


class PlainForm(TraitForm):
    plain = True

    text = TextField(
        label="The rule",
        max_length=file.MAX_TEXT,
        widget=forms.Textarea({"rows": 3}),
        help_text="It prints on cards, for you to play at the table.",
    )
    surcharge = forms.IntegerField(
        label="Surcharge in points",
        min_value=0,
        max_value=file.MAX_SURCHARGE,
        initial=0,
        help_text="For each ship that has it, or for each weapon.",
    )

    def rule(self, given: Json) -> Json:
        return {
            "text": " ".join(given.get("text", "").split()),
            "surcharge": given.get("surcharge"),
        }


def designs_to_try(user: User, rules: RuleSet) -> list[Design]:
    """List the designs that a trait can be tried on: the user's newest, and then stock."""
    designs = Design.objects.filter(game=rules.key)
    return [*designs.owned_by(user).order_by("-created")[:OWN_DESIGNS], *designs.stock()]
