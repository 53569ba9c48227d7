"""An author's pages, and the page from which anyone starts an operation."""

from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battles.engine.registry import GAMES
from battles.filters import page_of
from battles.ownership import revision_of
from fleet.accounts.models import SignedInRequest
from fleet.campaigns.formats.operation.chart import Chart
from fleet.campaigns.formats.operation.models import Operation
from fleet.campaigns.formats.operation.opening import on_offer_to
from fleet.campaigns.formats.operation.plan.cover import cover_of
from fleet.campaigns.formats.operation.plan.parts import OUTCOMES, Chapter, Plan, Scene, Sequel
from fleet.campaigns.formats.operation.writing import forms, services
from fleet.collection.editing import delete_view
from fleet.collection.fleets.models import Fleet

form_page = require_http_methods(["GET", "HEAD", "POST"])
delete = delete_view(Operation, "campaigns:operations")


class Link(NamedTuple):
    verdict: str
    outcome: str
    sequel: Sequel
    scene: Scene | None


class Outline(NamedTuple):
    """A chapter, as an operation's page sums it up."""

    chapter: Chapter
    mission: str
    role: str
    links: list[Link]


def _page(request: HttpRequest, name: str, /, **context: object) -> HttpResponse:
    return render(request, f"campaigns/formats/operation/writing/{name}.html", context)


def _own(request: SignedInRequest, pk: str) -> Operation:
    return Operation.objects.owned_by(request.user).find(pk)


@require_safe
def operations(request: HttpRequest) -> HttpResponse:
    every, user = Operation.objects.select_related("owner"), request.user
    shelved = every.shelved_for(user).exclude(owner=user.pk) if user.is_authenticated else ()
    return _page(request, "list", page=page_of(request, every.owned_by(user)), shelved=shelved)


@login_required
@form_page
def new(request: SignedInRequest, game: str) -> HttpResponse:
    if not (rules := GAMES.get(game)):
        raise Http404("There is no such game.")
    if (form := forms.TermsForm(request.POST or None)).is_valid():
        del form.cleaned_data["revision"]
        return redirect(
            services.create_operation(user=request.user, rules=rules, **form.cleaned_data)
        )
    return _page(request, "terms", form=form, rules=rules)


def _outline(plan: Plan, chapter: Chapter) -> Outline:
    return Outline(
        chapter,
        chapter.mission_name(GAMES[plan.game]),
        chapter.role(GAMES[plan.game]),
        [
            Link(verdict, OUTCOMES[verdict], sequel, plan.scenes.get(sequel.next))
            for verdict, sequel in chapter.sequels.items()
        ],
    )


@require_safe
def detail(request: HttpRequest, pk: str) -> HttpResponse:
    operation = Operation.objects.select_related("owner").find_visible(request, pk)
    plan, fleets = operation.plan, Fleet.objects.filter(game=operation.game).only("name")
    return _page(
        request,
        "operation",
        operation=operation,
        plan=plan,
        cover=cover_of(plan),
        problems=operation.problems,
        writes=operation.is_owned_by(request.user),
        is_on_offer=on_offer_to(request.user).filter(pk=pk).exists(),
        chart=Chart(plan),
        outlines=[_outline(plan, chapter) for chapter in plan.chapters],
        stock_fleets=fleets.stock().order_by("-created"),
        own_fleets=fleets.owned_by(request.user),
    )


@login_required
@form_page
def edit(request: SignedInRequest, pk: str) -> HttpResponse:
    operation, form = _own(request, pk), forms.TermsForm(request.POST or None)
    terms = services.terms_of(operation.plan)
    form.open_on(revision_of(terms), **terms)
    if form.attempt(
        lambda: services.edit_terms(user=request.user, operation=operation, **form.changes)
    ):
        return redirect(operation)
    return _page(request, "terms", form=form, operation=operation, rules=operation.rules)


@login_required
@require_POST
def add_scene(request: SignedInRequest, pk: str) -> HttpResponse:
    kind = services.NEW_ENDING if "ending" in request.POST else services.NEW_CHAPTER
    key = services.add_scene(user=request.user, operation=_own(request, pk), kind=kind)
    return redirect("campaigns:scene", pk, key)


@login_required
@form_page
def scene(request: SignedInRequest, pk: str, key: str) -> HttpResponse:
    operation, user, data = _own(request, pk), request.user, request.POST or None
    found = services.find_scene(operation.plan, key)
    if "delete" in request.POST:
        services.delete_scene(user=user, operation=operation, key=key)
        messages.success(request, f"{found.title} is deleted.")
        return redirect(operation)
    form: forms.ChapterForm | forms.EndingForm
    if isinstance(found, Chapter):
        name, form = "chapter", forms.ChapterForm(operation, found, user, data)
    else:
        name, form = "ending", forms.EndingForm(found, data)
    if form.attempt(
        lambda: services.save_scene(
            user=user,
            operation=operation,
            scene=form.scene(),
            is_first=form.cleaned_data.get("is_first", False),
            revision=form.opened_on,
        )
    ):
        messages.success(request, f"{form.cleaned_data['title']} is saved.")
        return redirect(operation)
    return _page(request, name, form=form, operation=operation, scene=found)
