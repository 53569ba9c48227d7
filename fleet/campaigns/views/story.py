"""The briefings of a season, and its honours."""

from functools import partial

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods, require_safe

from battles.forms import TextField
from battles.ownership import revision_of
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.fixtures.missions import Choices, choices_in
from fleet.campaigns.models import MAX_NOTES, Campaign
from fleet.campaigns.story.briefings import delete_briefing, published, words_of, write_briefing
from fleet.campaigns.story.honours import honours_of, podium_of
from fleet.campaigns.views.forms import offer
from fleet.campaigns.views.frame import run_by, show
from fleet.collection.editing import ChangesForm

ACES = 10


class BriefingForm(ChangesForm):
    title = TextField(required=False)
    text = TextField(label="Briefing", max_length=MAX_NOTES, widget=forms.Textarea({"rows": 10}))
    scenario = forms.ChoiceField(
        label="Mission", required=False, help_text="The round is paired in this mission."
    )

    def __init__(self, written: dict[str, object], choices: Choices, data: QueryDict | None):
        super().__init__(data)
        shown = {"title": "", "text": "", "scenario": ""} | written
        if choices:
            offer(self, "scenario", [("", "Decide when it is paired"), *choices])
        else:
            del self.fields["scenario"], shown["scenario"]
        self.open_on(revision_of(written), **shown)


@require_safe
def briefings(request: HttpRequest, pk: str) -> HttpResponse:
    campaign = Campaign.objects.find_visible(request, pk)
    context: dict[str, object] = {"briefings": published(campaign).reverse()}
    if campaign.format_rules.has_rounds and campaign.is_run_by(request.user):
        begun, written = campaign.last_round, {b.round: b for b in campaign.briefings.all()}
        numbers = range(1, max([begun, *written]) + 2)
        context["rounds"] = [(number, written.get(number), number <= begun) for number in numbers]
    return show(request, campaign, "story/briefings", **context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def brief(request: SignedInRequest, pk: str, number: int) -> HttpResponse:
    campaign, user = run_by(request, pk), request.user
    if "delete" in request.POST:
        delete_briefing(user=user, campaign=campaign, number=number)
        return redirect("campaigns:briefings", pk)
    written = words_of(campaign, number)
    begun = number <= campaign.last_round
    sets_mission = campaign.format_rules.rounds_have_missions and not begun
    choices = choices_in(campaign, user) if sets_mission else []
    form = BriefingForm(written, choices, request.POST or None)
    write = partial(write_briefing, user=user, campaign=campaign, number=number)
    if form.attempt(lambda: write(**form.changes)):
        messages.success(request, f"The briefing for {campaign.round_phrase(number)} is saved.")
        return redirect("campaigns:briefings", pk)
    return show(
        request, campaign, "story/brief", form=form, number=number, written=written, begun=begun
    )


@require_safe
def roll_of_honour(request: HttpRequest, pk: str) -> HttpResponse:
    campaign = Campaign.objects.find_visible(request, pk)
    pilots = campaign.pilots.select_related("entry__user")
    return show(
        request,
        campaign,
        "story/honours",
        here="roll_of_honour",
        podium=podium_of(campaign),
        honours=honours_of(campaign),
        aces=pilots.filter(kills__gt=0)[:ACES],
        fallen=pilots.filter(status="dead"),
    )
