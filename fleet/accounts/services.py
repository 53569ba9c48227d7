"""Every write to an account, other than those that allauth makes."""

from allauth.account.models import EmailAddress
from django.contrib.auth.password_validation import validate_password
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.http import Http404

from battles.bulk import finish
from battles.engine.core.direction import without_isolates
from battles.engine.core.errors import BadInput, quoted
from battles.ownership import hold_account
from fleet.accounts.models import User, check_name_is_free, issue_token
from fleet.accounts.names import folded
from fleet.accounts.out_of_sight import dismissing, set_aside

MAX_TOKENS = 20

deleting_account = Signal()
"""Sent with the `user` before their row is locked, so that other locks can be taken first.

Its receivers are called in the order of the installed apps, which is also the order of the locks.
"""


def user_named(username: str) -> User | None:
    """Find a user by name in any letter case. Of two that differ only so, the exact one wins."""
    username = without_isolates(username)
    if user := User.objects.filter(username=User.normalize_username(username)).first():
        return user
    alike = User.objects.filter(username__plain=username).order_by("pk")
    return next((user for user in alike if folded(user.username) == folded(username)), None)


def reserve_name(username: str) -> None:
    """Refuse a name that reads like another, in the transaction that makes the account."""
    # No constraint can tell that, so new accounts take turns at a row that is always there.
    ContentType.objects.select_for_update().filter(app_label="accounts", model="user").first()
    try:
        check_name_is_free(username, User.objects.exclude(username=username))
    except ValidationError as error:
        raise BadInput(*error.messages, field="username") from None


def find_user(username: str) -> User:
    if user := user_named(username):
        return user
    raise BadInput(f"There is no user called {quoted(username)}.")


def find_or_create_user(*, username: str) -> User:
    """A new user has no password, and cannot sign in to the pages until given one."""
    try:
        User._meta.get_field("username").clean(username, None)
    except ValidationError as error:
        raise BadInput(*error.messages, field="username") from None
    try:
        with transaction.atomic():
            if user := user_named(username):
                return user
            reserve_name(username)
            return User.objects.create_user(username)
    except IntegrityError:
        return find_user(username)


def set_password(*, user: User, password: str) -> None:
    """Set the password, which also signs the user out everywhere."""
    try:
        validate_password(password, user)
    except ValidationError as error:
        raise BadInput(*error.messages) from None
    user.set_password(password)
    user.save(update_fields=["password"])


def set_administrator(*, user: User, administrator: bool) -> None:
    user.is_staff = user.is_superuser = administrator
    user.save(update_fields=["is_staff", "is_superuser"])


@transaction.atomic
def set_email(*, user: User, email: str) -> None:
    """The address is only where password resets go, so no mail is sent to confirm it."""
    hold_account(user.pk)
    user.email = email.lower()
    user.save(update_fields=["email"])
    EmailAddress.objects.filter(user=user).delete()


@transaction.atomic
def create_token(*, user: User, label: str) -> str:
    hold_account(user.pk)
    if user.tokens.count() >= MAX_TOKENS:
        raise BadInput(f"You have {MAX_TOKENS} tokens, which is the limit. Revoke one first.")
    return issue_token(user=user, label=label)


def revoke_token(*, user: User, token_id: str) -> None:
    deleted, _ = user.tokens.filter(pk=token_id).delete()
    if not deleted:
        raise Http404("There is no such token.")


def delete_account(*, user: User) -> None:
    """Everything of theirs goes. What others' histories need of them stays, without an owner."""
    with transaction.atomic():
        deleting_account.send(User, user=user)
        # Unlike a collection's lock, this one also keeps out new rows that refer to the user.
        if not User.objects.select_for_update().filter(pk=user.pk).first():
            return
        placeholder = set_aside(user)
        user.delete()
    finish(dismissing(placeholder))
