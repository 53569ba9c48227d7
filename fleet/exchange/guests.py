"""The page on which an organiser brings a list of guests, sees it as read, and enters them."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize

from battles.engine.core.errors import BadInput
from battles.forms import refusals_in
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.entries.guests import enter_guests, fleets_for_guests, plan_guests
from fleet.campaigns.models import MAX_ENTRIES, Campaign
from fleet.campaigns.views.frame import run_by, show
from fleet.collection.fleets.models import Fleet, FleetQuerySet
from fleet.exchange.files import Reading, read_file
from fleet.exchange.forms import ListForm
from fleet.exchange.sheets.guest_lists import read_guests
from fleet.exchange.views import form_page, posted


class GuestListForm(ListForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        text, file = self.fields["text"], self.fields["file"]
        text.label, file.label = "Names, one a line", "Or choose a file"
        text.help_text = "Paste rows from a spreadsheet, or a list from a message."
        file.help_text = "Excel (xlsx), CSV or text, up to 1 MB."
        text.widget.attrs |= {"rows": 8, "autocapitalize": "words"}
        file.widget.attrs["accept"] = ".xlsx,.csv,.tsv,.txt"


class EnterGuestsForm(forms.Form):
    """What the preview sends back: the names that it showed, one a line."""

    names = forms.CharField(widget=forms.HiddenInput)
    fleet = forms.ModelChoiceField(
        Fleet.objects.none(),
        required=False,
        empty_label="None: only results are kept",
        help_text="For all of these guests. You can give each their own later.",
    )

    def __init__(self, fleets: FleetQuerySet, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field = self.fields["fleet"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = fleets.order_by("name__plain")

    def clean_names(self) -> list[str]:
        return list(filter(str.strip, self.cleaned_data["names"].splitlines()))


def read_guest_file(data: bytes) -> Reading[tuple[str, ...]]:
    reading = read_file(data, read_guests)
    if (count := len(reading.content)) > MAX_ENTRIES:
        raise BadInput(f"{count:,} guests are too many; a campaign has room for {MAX_ENTRIES}.")
    return reading


def _preview(campaign: Campaign, names: tuple[str, ...]) -> dict[str, Any]:
    planned = plan_guests(campaign, names)
    guests = [{"name": entry.guest, "is_new": new} for entry, new in planned]
    return {"guests": guests, "new": sum(new for _, new in planned)}


def _enter(request: SignedInRequest, campaign: Campaign, form: EnterGuestsForm) -> HttpResponse:
    entered = enter_guests(user=request.user, campaign=campaign, **form.cleaned_data)
    if count := sum(new for _, new in entered):
        messages.success(request, f"{count} guest{pluralize(count)} entered.")
    if known := [str(entry) for entry, new in entered if not new]:
        messages.warning(request, f"Already entered: {', '.join(known)}.")
    return redirect("campaigns:organise", campaign.pk)


@login_required
@form_page
def enter(request: SignedInRequest, pk: str) -> HttpResponse:
    campaign = run_by(request, pk)
    fleets = fleets_for_guests(request.user).filter(game=campaign.game)
    context: dict[str, Any] = {}
    if "names" in request.POST:
        entering = EnterGuestsForm(fleets, request.POST)
        if entering.is_valid():
            with refusals_in(entering):
                return _enter(request, campaign, entering)
        form = GuestListForm(initial={"text": request.POST["names"]})
        context["faults"] = [fault for faults in entering.errors.values() for fault in faults]
    elif (form := GuestListForm(**posted(request))).is_valid():
        with refusals_in(form):
            reading = form.read(read_guest_file)
            names = "\n".join(reading.content)
            entering = EnterGuestsForm(fleets, initial={"names": names})
            context = {
                "reading": reading,
                "entering": entering,
                **_preview(campaign, reading.content),
            }
            if form.cleaned_data["file"]:
                form = GuestListForm(initial={"text": names})
        context["faults"] = form.non_field_errors()
    return show(request, campaign, "entries/guests", form=form, **context)
