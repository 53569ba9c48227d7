"""Moderation: whatever can be shared can be hidden."""

from typing import Any

from django.apps import apps
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from battles.ownership import Shared
from fleet.campaigns.models import Campaign
from fleet.campaigns.notices import review_access


def _set_hidden(
    page: admin.ModelAdmin[Any], request: HttpRequest, things: QuerySet[Any], hidden: bool
) -> None:
    outcome = "Hidden" if hidden else "No longer hidden"
    for thing in things:
        page.log_change(request, thing, outcome)
        if isinstance(thing, Campaign):
            thing.hidden = hidden
            review_access(thing)
    page.message_user(request, f"{outcome}: {things.update(hidden=hidden)}.")


@admin.action(description="Hide from everyone but the owner", permissions=["change"])
def hide(page: admin.ModelAdmin[Any], request: HttpRequest, things: QuerySet[Any]) -> None:
    _set_hidden(page, request, things, True)


@admin.action(description="Stop hiding", permissions=["change"])
def unhide(page: admin.ModelAdmin[Any], request: HttpRequest, things: QuerySet[Any]) -> None:
    _set_hidden(page, request, things, False)


# Every app that holds shared things comes before this one, so their pages are registered by now.
for model in apps.get_models():
    if issubclass(model, Shared):
        page = admin.site.get_model_admin(model)
        page.actions = [*(page.actions or ()), hide, unhide]
