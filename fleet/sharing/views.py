from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import trigger_client_event

from fleet.accounts.models import SignedInRequest
from fleet.sharing import services
from fleet.sharing.hangar import BAYS, search


@require_safe
def hangar(request: HttpRequest, name: str = "designs") -> HttpResponse:
    if not (bay := BAYS.get(name)):
        raise Http404("The hangar has no such bay.")
    form, start = bay.filter.of(request), request.GET.get("start", "")
    things, more = search(bay, form, int(start) if start.isdecimal() and len(start) < 9 else 0)
    context = {"bays": BAYS, "bay": bay, "filter": form, "things": things, "more": more}
    return render(request, "sharing/hangar.html", context)


@login_required
@require_POST
def share(request: SignedInRequest, kind: str, pk: str) -> HttpResponse:
    thing = services.share(
        user=request.user,
        thing=services.shared_model(kind).objects.owned_by(request.user).find(pk),
        visibility=request.POST.get("visibility", ""),
        new_link="new_link" in request.POST,
    )
    if "HX-Request" in request.headers:
        # Links elsewhere on the page carry the key.
        reply = render(request, "sharing/changed.html", {"thing": thing})
        return trigger_client_event(reply, "refresh")
    return redirect(thing)


@login_required
@require_POST
def copy(request: SignedInRequest, kind: str, pk: str) -> HttpResponse:
    original = services.shared_model(kind).objects.find_visible(request, pk)
    thing = services.copy(user=request.user, thing=original)
    seen = original.as_seen_by(request.user)
    messages.success(request, f"This is your own copy of {seen}. Change it as you like.")
    return redirect(thing)
