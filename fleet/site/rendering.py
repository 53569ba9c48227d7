"""What every template can count on."""

from django.conf import settings
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from battles.engine.registry import GAMES
from fleet.accounts.models import User
from fleet.clubs.notices.inbox import unread_count
from fleet.site.menu import menu_for


class FormRenderer(TemplatesSetting):
    form_template_name = "site/form.html"
    field_template_name = "site/field.html"


def games(request: HttpRequest) -> dict[str, object]:
    return {"games": GAMES.values()}


def sign_up(request: HttpRequest) -> dict[str, object]:
    return {"anyone_may_sign_up": settings.SIGN_UP == "open"}


def menu(request: HttpRequest) -> dict[str, object]:
    # Lazy, because a fragment has no menu, and should not load its user for one.
    def unread() -> int:
        return unread_count(request.user) if isinstance(request.user, User) else 0

    return {"menu": SimpleLazyObject(lambda: menu_for(request)), "unread_notices": unread}
