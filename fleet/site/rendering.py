"""What every template can count on."""

from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest

from battles.engine.registry import GAMES


class FormRenderer(TemplatesSetting):
    form_template_name = "site/form.html"
    field_template_name = "site/field.html"


def games(request: HttpRequest) -> dict[str, object]:
    return {"games": GAMES.values()}
