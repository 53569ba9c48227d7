from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from battles.bulk import SET_ASIDE
from battles.models import Battle


class OwnedAdmin(admin.ModelAdmin[Any]):
    """Players' things are read or deleted here, never edited: that would bypass the rules."""

    list_display = ["__str__", "owner", "game", "created"]
    list_filter = ["game"]
    list_select_related = ["owner"]
    ordering = ["-created"]
    search_fields = ["=id", "name__plain__contains", "owner__username__plain__contains"]
    show_full_result_count = False
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).exclude(owner__username__startswith=SET_ASIDE)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        fields = self.model._meta.fields
        return [field.name for field in fields if field.editable and field.name != "hidden"]


class SharedAdmin(OwnedAdmin):
    list_display = [*OwnedAdmin.list_display, "visibility", "is_hidden"]
    list_filter = ["visibility", "hidden", "game"]

    @admin.display(description="Hidden", ordering="hidden")
    def is_hidden(self, thing: Any) -> str:
        return "Hidden" if thing.hidden else ""

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        obj.save(update_fields=["hidden"])


@admin.register(Battle)
class BattleAdmin(SharedAdmin):
    search_fields = [
        "=id",
        "a_name__plain__contains",
        "b_name__plain__contains",
        "owner__username__plain__contains",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).defer("packed_report")
