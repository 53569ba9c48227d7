from django import forms
from django.http import HttpRequest

from battles.engine.core import fleet as engine
from battles.engine.core.dice import MAX_SEED
from battles.engine.core.fields import Value
from battles.engine.core.ruleset import RuleSet
from battles.forms import ValuesForm
from battles.ownership import is_id
from fleet.collection.editing import EditForm
from fleet.collection.fleets.forms import grouped_choices
from fleet.collection.fleets.models import Fleet

PUBLIC_OPPONENTS = 30


class FightForm(EditForm):
    """Choose two fleets and a scenario.

    The page's address may name either fleet, and carry the key of an unlisted one.
    """

    seed = forms.IntegerField(
        required=False,
        min_value=0,
        max_value=MAX_SEED,
        help_text="Leave it blank for fresh dice. The same seed gives the same battle.",
    )

    def __init__(self, rules: RuleSet, request: HttpRequest) -> None:
        data = request.POST or None
        super().__init__(data, initial={"scenario": rules.scenarios[0].key})
        user, fleets = request.user, Fleet.objects.filter(game=rules.key)
        self.visible = fleets.visible_to(user, request.GET.get("key", ""))
        own, stock = list(fleets.owned_by(user)), list(fleets.stock())
        others = fleets.public().exclude(owner=None).exclude(owner=user.pk).select_related("owner")
        public = list(others[:PUBLIC_OPPONENTS])
        if offered := own + stock:
            self.initial.update(a=offered[0].pk, b=offered[-1].pk)
        for side in engine.SIDES:
            for source in (request.GET, request.POST):
                if is_id(pk := source.get(side)) and (named := self.visible.filter(pk=pk).first()):
                    self.initial[side] = named.pk
                    if named not in (*own, *stock, *public):
                        public.append(named)
        choices = grouped_choices(Yours=own, Stock=stock, Public=public)
        self.fields["a"] = forms.ChoiceField(label="Your fleet", choices=choices)
        self.fields["b"] = forms.ChoiceField(label="Opponent", choices=choices)
        self.fields["scenario"] = forms.ChoiceField(
            choices=[(s.key, s.name) for s in rules.scenarios]
        )
        self.scenarios = [(s, ValuesForm(s.options, data, prefix=s.key)) for s in rules.scenarios]

    def _options_form(self) -> ValuesForm | None:
        chosen = self.cleaned_data.get("scenario")
        return next((form for scenario, form in self.scenarios if scenario.key == chosen), None)

    def clean(self) -> None:
        if (form := self._options_form()) and not form.is_valid():
            self.add_error(None, "An option of the scenario needs mending.")

    def options(self) -> dict[str, Value]:
        form = self._options_form()
        return form.declared_values() if form else {}

    def fleet(self, side: engine.Side) -> Fleet:
        return self.visible.whole().find(self.cleaned_data[side])
