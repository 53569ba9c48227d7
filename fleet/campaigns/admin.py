from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from fleet.campaigns.models import Campaign
from fleet.campaigns.notices import review_access
from fleet.campaigns.organising.running import erase, rebuild


@admin.register(Campaign)
class CampaignAdmin(admin.ModelAdmin[Campaign]):
    """Results are left out on purpose: they change on the campaign's pages, with a reason."""

    list_display = ["name", "game", "format", "owner", "visibility", "hidden", "created"]
    list_filter = ["game", "format", "visibility", "hidden"]
    list_select_related = ["owner"]
    search_fields = ["id", "name__plain__contains", "owner__username__plain__contains"]
    fields = ["name", "about", "owner", "co_organisers", "hidden"]
    raw_id_fields = ["owner", "co_organisers"]
    actions = ["recompute"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        review_access(form.instance)

    def delete_model(self, request: HttpRequest, obj: Campaign) -> None:
        erase(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Campaign]) -> None:
        for campaign in queryset:
            erase(campaign)

    @admin.action(description="Recompute standings and careers", permissions=["change"])
    def recompute(self, request: HttpRequest, queryset: QuerySet[Campaign]) -> None:
        for campaign in queryset:
            rebuild(campaign)
