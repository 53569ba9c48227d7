"""A site's administrator can find and delete a club or a comment, and change neither."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from fleet.clubs.members.models import Club
from fleet.clubs.models import Comment


class DeleteOnly(admin.ModelAdmin[Any]):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(Club)
class ClubAdmin(DeleteOnly):
    fields = list_display = ("name", "about", "created")
    search_fields = ("name__plain__contains",)


@admin.register(Comment)
class CommentAdmin(DeleteOnly):
    fields = list_display = ("author", "text", "created")
    search_fields = ("author__username__plain__contains", "text__plain__contains")
