from django import template
from django.http import HttpRequest

from battles.ownership import Owned
from fleet.accounts.models import User

register = template.Library()


@register.filter
def absolute(path: str, request: HttpRequest) -> str:
    return request.build_absolute_uri(path)


@register.filter
def owns(user: User, thing: Owned) -> bool:
    return thing.is_owned_by(user)
