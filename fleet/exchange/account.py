"""The pages that take a whole account out, and bring one in."""

from tempfile import TemporaryFile

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_safe

from battles.forms import refusals_in
from battles.ownership import is_id
from fleet.accounts.models import SignedInRequest, User
from fleet.exchange import restoring
from fleet.exchange.archive.manifest import STAYS_BEHIND
from fleet.exchange.archive.parts import parts_of
from fleet.exchange.archive.writing import write_archive
from fleet.exchange.forms import ArchiveForm
from fleet.exchange.models import Import
from fleet.exchange.views import download, form_page, page_for, posted

IMPORTS_SHOWN = 5


def _progress(user: User) -> dict[str, object]:
    jobs = list(Import.objects.filter(owner=user).reverse())
    shown = [job for place, job in enumerate(jobs) if job.running or place < IMPORTS_SHOWN]
    return {"imports": shown, "under_way": any(job.running for job in shown)}


# The CSRF check reads the body, so it waits for the sign-in: no visitor gets so much stored.
@csrf_exempt
@login_required
@csrf_protect
@form_page
def page(request: SignedInRequest) -> HttpResponse:
    """Our form asks for the background. A program that does not gets the outcome in its reply."""
    user, form = request.user, ArchiveForm(**posted(request))
    if form.is_valid():
        file = form.cleaned_data["file"]
        with refusals_in(form):
            if request.POST.get("background"):
                job = restoring.start_import(user=user, file=file)
            else:
                job = restoring.import_and_wait(user=user, data=file)
            if job.status == Import.Status.DONE and not job.placeholder_id:
                messages.success(request, job.summary)
            return redirect("exchange:account")
    context = {"parts": parts_of(user), "behind": STAYS_BEHIND} | _progress(user)
    return page_for(request, "account", form, **context)


@login_required
@form_page
def imports(request: SignedInRequest) -> HttpResponse:
    """How the user's imports are getting on. A post cancels one."""
    if is_id(job_id := request.POST.get("cancel", "")):
        restoring.cancel_import(user=request.user, job_id=job_id)
    if request.method == "POST" and "HX-Request" not in request.headers:
        return redirect("exchange:account")
    restoring.revive(Import.objects.filter(owner=request.user))
    return render(request, "exchange/imports.html", _progress(request.user))


@login_required
@require_safe
def archive(request: SignedInRequest) -> FileResponse:
    name, part = f"ready room {request.user.username} {timezone.localdate()}", None
    if number := request.GET.get("part"):
        parts = {str(n): each for n, each in enumerate(parts_of(request.user), 1)}
        if not (part := parts.get(number)):
            raise Http404("There is no such part.")
        name = f"part {number} of {len(parts)} {name}"
    file = TemporaryFile()  # noqa: SIM115 (the response closes it)
    write_archive(request.user, file, part)
    return download(file, name, "zip")
