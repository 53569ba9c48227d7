from django.contrib import admin
from django.http import HttpRequest

from fleet.play.lab.models import Study


@admin.register(Study)
class StudyAdmin(admin.ModelAdmin[Study]):
    """To see who keeps the workers busy, and to cancel their studies."""

    list_display = ["title", "method", "owner", "status", "percent", "created"]
    list_filter = ["status", "method"]
    list_select_related = ["owner"]
    search_fields = ["title__plain__contains", "owner__username__plain__contains"]
    fields = ["title", "method", "owner", "status", "failure"]
    readonly_fields = ["title", "method", "owner", "failure"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
