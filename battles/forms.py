"""Django form fields, built from what a game declares."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from django import forms

from battles.engine.core.declarations import Trait
from battles.engine.core.direction import without_isolates
from battles.engine.core.errors import BadInput, Problem
from battles.engine.core.fields import Field, Value
from battles.engine.core.fleet import MAX_NAME, OwnTrait, TraitRef
from battles.engine.core.fleetfile import clean_text
from battles.engine.core.ruleset import RuleSet


@contextmanager
def refusals_in(form: forms.BaseForm) -> Iterator[None]:
    """Shows any refusal in a bound form, at its field where the form shows that field."""
    try:
        yield
    except BadInput as error:
        for problem in error.details:
            if problem.field in form.fields and not form[problem.field].is_hidden:
                form.add_error(problem.field, problem.beside_field)
            else:
                form.add_error(None, problem.sentence)


def cleaned(form: forms.Form) -> dict[str, Any]:
    """Return a form's values, or raise its faults. This suits one too small to show again."""
    if form.is_valid():
        return form.cleaned_data
    faults = [Problem(str(cause), f.name, str(f.label)) for f in form for cause in f.errors]
    raise BadInput(*faults, *map(str, form.non_field_errors()))


class TextField(forms.CharField):
    """Text that a fleet file would accept too."""

    def __init__(self, *, max_length: int = MAX_NAME, **kwargs: Any) -> None:
        super().__init__(max_length=max_length, **kwargs)
        self.most = max_length

    def to_python(self, value: Any) -> str:
        lines = isinstance(self.widget, forms.Textarea)
        try:
            return clean_text(
                without_isolates(super().to_python(value) or ""), self.most, lines=lines
            )
        except BadInput as error:
            message = str(error)
            raise forms.ValidationError(message[0].upper() + message[1:]) from None


class TraitPicker(forms.CheckboxSelectMultiple):
    template_name = "battles/trait_picker.html"

    def __init__(self, game: str, kind: str, traits: Sequence[Trait]) -> None:
        super().__init__()
        self.game, self.kind = game, kind
        self.traits = {trait.key: trait for trait in traits}

    def get_context(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        context = super().get_context(*args, **kwargs)
        context["widget"] |= {"game": self.game, "kind": self.kind}
        return context

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return {**super().create_option(name, value, *args, **kwargs), "trait": self.traits[value]}


class TraitsField(forms.MultipleChoiceField):
    """Stock traits of one kind, then those of `own`. Cleans to a tuple in that order."""

    default_error_messages = {
        "invalid_choice": "A trait that you ticked has since been changed. Tick it again."
    }

    def __init__(
        self,
        rules: RuleSet,
        kind: str,
        own: Iterable[OwnTrait] = (),
        only: Callable[[Trait], bool] | None = None,
        **kwargs: Any,
    ) -> None:
        self.traits = list(filter(only, rules.traits_of_kind(kind, own)))
        choices = [(trait.key, trait.name) for trait in self.traits]
        widget = TraitPicker(rules.key, kind, self.traits)
        super().__init__(choices=choices, required=False, widget=widget, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return value and [ref.id if isinstance(ref, OwnTrait) else ref for ref in value]

    def clean(self, value: Any) -> tuple[TraitRef, ...]:
        chosen = super().clean(value)
        return tuple(trait.ref for trait in self.traits if trait.key in chosen)


def form_field(field: Field) -> forms.Field:
    label = f"{field.label} ({field.unit})" if field.unit else field.label
    common: dict[str, Any] = {"label": label, "help_text": field.help, "initial": field.default}
    choices = [(option.key, option.name) for option in field.options]
    match field.kind:
        case "number":
            return forms.IntegerField(min_value=field.low, max_value=field.high, **common)
        case "flag":
            return forms.BooleanField(required=False, **common)
        case "choice":
            return forms.ChoiceField(choices=choices, **common)
        case "choices":
            widget = forms.CheckboxSelectMultiple({"class": "inline"})
            return forms.MultipleChoiceField(
                choices=choices, required=field.low > 0, widget=widget, **common
            )


class DeclaredForm(forms.Form):
    """A form that takes some of its fields from a game, by calling `declare`."""

    declared: tuple[Field, ...] = ()

    def declare(self, fields: Iterable[Field]) -> None:
        self.declared = tuple(fields)
        for field in self.declared:
            built = self.fields[field.key] = form_field(field)
            if field.only_when:
                sibling, values = field.only_when
                built.required = False
                built.widget.attrs["data-when"] = self.add_prefix(sibling)
                built.widget.attrs["data-values"] = " ".join(values)

    def full_clean(self) -> None:
        """A field that does not apply is out of sight, so nothing in it is an error."""
        if self.is_bound:
            given = {field.key: self[field.key].data for field in self.declared}
            for field in self.declared:
                self.fields[field.key].disabled = not field.applies(given)
        super().full_clean()
        for field in self.declared:
            self.fields[field.key].disabled = False

    @property
    def declared_inputs(self) -> list[forms.BoundField]:
        return [self[field.key] for field in self.declared]

    def declared_values(self) -> dict[str, Value]:
        """Read a valid form's values. A field that is hidden or blank takes its default."""
        values: dict[str, Value] = {}
        for field in self.declared:
            value = self.cleaned_data.get(field.key)
            given = value not in (None, "") and field.applies(self.cleaned_data)
            values[field.key] = field.clean(value) if given else field.default
        return values


class ValuesForm(DeclaredForm):
    """Nothing but declared fields, such as a scenario's options."""

    def __init__(
        self, fields: Iterable[Field], data: Mapping[str, Any] | None = None, **kwargs: Any
    ) -> None:
        super().__init__(data, **kwargs)
        self.declare(fields)
        # A page or a program that is older than a choice leaves it out, and gets its default.
        for field in self.declared:
            if field.kind == "choice":
                self.fields[field.key].required = False
