from functools import partial
from typing import Any

import allauth.account.admin  # noqa: F401  (so that its page is there to remove)
from allauth.account.decorators import secure_admin_login
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from fleet.accounts.models import PLACEHOLDER_PREFIX, Invitation, Token, User
from fleet.accounts.services import delete_account

admin.site.site_header = admin.site.site_title = "Ready Room administration"
admin.site.index_title = "What would you like to look after?"
# The admin shares the site's sign-in page, and so its limits.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
# A user has one address, which is edited on their own page.
admin.site.unregister(EmailAddress)


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    list_display = ["username", "email", "date_joined", "last_login", "is_active", "is_staff"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).exclude(username__startswith=PLACEHOLDER_PREFIX)

    def save_model(self, request: HttpRequest, obj: User, form: object, change: bool) -> None:
        super().save_model(request, obj, form, change)
        # allauth's copy of an old address would go on receiving password resets.
        EmailAddress.objects.filter(user=obj).exclude(email__iexact=obj.email).delete()

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Django lists every row with the write lock held, to check permissions that some lack."""
        if not request.user.is_superuser:
            return super().get_deleted_objects(objs, request)
        lines = [f"{user}, with all their things and reports" for user in objs]
        return lines, {"users": len(lines)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        """Delete after the admin's own transaction, which would join all the batches into one."""
        transaction.on_commit(partial(delete_account, user=obj))

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        for user in queryset:
            self.delete_model(request, user)


@admin.register(Token)
class TokenAdmin(admin.ModelAdmin[Token]):
    """Deleting a token revokes it."""

    list_display = ["label", "user", "created"]
    readonly_fields = ["user", "created"]
    search_fields = ["label__plain__contains", "user__username__plain__contains"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Invitation)
class InvitationAdmin(admin.ModelAdmin[Invitation]):
    list_display = ["__str__", "places", "expires", "link"]
    view_on_site = False

    @admin.display(description="Link to send")
    def link(self, invitation: Invitation) -> str:
        url = settings.SITE_URL + invitation.get_absolute_url()
        return format_html('<a href="{0}">{0}</a>', url)
