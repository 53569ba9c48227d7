from django.contrib import admin
from django.http import HttpRequest

from fleet.play.matches.models import Match


@admin.register(Match)
class MatchAdmin(admin.ModelAdmin[Match]):
    """To find a match and delete it. Its seed and answers are not shown."""

    list_display = ["id", "game", "opponent", "status", "updated"]
    list_filter = ["status", "game", "opponent"]
    search_fields = ["id", "players__user__username__plain__contains"]
    fields = readonly_fields = ("game", "rules_version", "scenario", "opponent", "status")

    def has_delete_permission(self, request: HttpRequest, obj: Match | None = None) -> bool:
        """An organiser must first close the fixture that a match is being flown for."""
        holds_fixture = obj is not None and obj.fixture_id is not None and not obj.is_finished
        return not holds_fixture and super().has_delete_permission(request, obj)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
