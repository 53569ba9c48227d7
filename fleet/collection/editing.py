"""What the pages that edit a player's things have in common."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from battles.engine.core.errors import BadInput
from battles.filters import Filter, own_page
from battles.forms import DeclaredForm, refusals_in
from battles.ownership import Owned, OwnedQuerySet, Stale
from fleet.accounts.models import SignedInRequest, User
from fleet.collection.pictures.uploads import PictureField
from fleet.collection.things import Copyable, delete_thing

Saved = TypeVar("Saved")


class ArtPicker(forms.RadioSelect):
    template_name = "site/art_picker.html"


def art_field(kind: str, keys: Iterable[str], **kwargs: Any) -> forms.ChoiceField:
    """A choice among our emblems or our silhouettes."""
    choices = [(key, key.capitalize()) for key in keys]
    widget = ArtPicker({"art": kind})
    return forms.ChoiceField(choices=choices, required=False, widget=widget, **kwargs)


class EditForm(DeclaredForm):
    """Remembers which revision it was opened on, so that it cannot silently undo a later edit."""

    revision = forms.IntegerField(required=False, widget=forms.HiddenInput)

    @property
    def opened_on(self) -> int | None:
        return self.cleaned_data.get("revision")

    def attempt(self, save: Callable[[], Saved]) -> Saved | None:
        """Save a valid form. If that is refused, the form says why and keeps what was typed."""
        if not self.is_valid():
            return None
        with refusals_in(self):
            try:
                return save()
            except Stale as error:
                self.data = self.data.copy()  # type: ignore[attr-defined]
                self.data[self.add_prefix("revision")] = error.revision
                raise
        return None


def picture_input(label: str) -> forms.FileField:
    """Make a field for a `PicturedForm`, which reads the picture only as it saves."""
    return forms.FileField(
        label=label, required=False, allow_empty_file=True, widget=PictureField.widget
    )


class PicturedForm(EditForm):
    """A picture that cannot be read does not stop the rest of this form from being saved."""

    picture_faults: tuple[str, ...] = ()

    def read_picture(self, name: str, read: Callable[[Any], Saved]) -> Saved | None:
        """Read the upload in this field, if there is one, or else note why it cannot be read."""
        if upload := self.cleaned_data.get(name):
            try:
                return read(upload)
            except BadInput as error:
                self.picture_faults += (f"“{upload.name}” was left out. {error.text}",)
        return None

    def warn_of_pictures(self, request: HttpRequest) -> None:
        for fault in self.picture_faults:
            messages.warning(request, f"{fault} The rest is saved.")


class ChangesForm(EditForm):
    """It remembers what each field showed when it was opened, so that it saves only changes."""

    def open_on(self, revision: int, **shown: Any) -> None:
        self.initial.update(shown, revision=revision)
        for name in shown:
            self.fields[name].show_hidden_initial = True

    @property
    def changes(self) -> dict[str, Any]:
        """The changed values, with the revision that the form was opened on."""
        edited = (name for name in self.changed_data if self.fields[name].show_hidden_initial)
        return {name: self.cleaned_data[name] for name in (*edited, "revision")}


def collection_page(
    request: SignedInRequest, template: str, things: OwnedQuerySet[Any]
) -> HttpResponse:
    """The user's own things, searched and paged."""
    form = Filter.of(request)
    page = own_page(request, form, things)
    return render(request, template, {"filter": form, "page": page})


def delete_and_leave(request: HttpRequest, user: User, thing: Owned, then: str) -> HttpResponse:
    cost = thing.cost_of_deleting if isinstance(thing, Copyable) else ""
    try:
        delete_thing(user=user, thing=thing)
    except BadInput as error:
        messages.error(request, error.text)
        return redirect(thing)
    messages.success(request, f"{thing} is deleted.")
    if cost:
        messages.warning(request, cost)
    return redirect(then)


def delete_view(model: type[Owned], then: str) -> Callable[..., HttpResponse]:
    @login_required
    @require_POST
    def delete(request: SignedInRequest, pk: str) -> HttpResponse:
        thing = model.objects.owned_by(request.user).find(pk)
        return delete_and_leave(request, request.user, thing, then)

    return delete
