from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from battles.filters import page_of
from fleet.accounts.models import SignedInRequest
from fleet.clubs.notices import mailing
from fleet.clubs.notices.inbox import clear
from fleet.clubs.notices.models import MailChoice
from fleet.clubs.pages.forms import MailForm

ROWS = 50


@login_required
@require_safe
def inbox(request: SignedInRequest) -> HttpResponse:
    notices = request.user.notices
    page = page_of(request, notices.order_by("read", "-created", "-pk"), ROWS)
    context = {"page": page, "newest": notices.first(), "sends_mail": settings.SENDS_MAIL}
    return render(request, "clubs/notices/inbox.html", context)


@login_required
@require_safe
def follow(request: SignedInRequest, pk: int) -> HttpResponse:
    notice = get_object_or_404(request.user.notices, pk=pk)
    clear(pk=notice.pk)
    return redirect(notice.url)


@login_required
@require_POST
def read_all(request: SignedInRequest, pk: int) -> HttpResponse:
    """Those that came after the newest that the page showed stay unread."""
    clear(user=request.user, pk__lte=pk)
    return redirect("notices:inbox")


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def mail(request: SignedInRequest) -> HttpResponse:
    form = MailForm(mailing.choice_of(request.user), request.POST or None)

    def save() -> MailChoice:
        paces = form.changes
        return mailing.choose_mail(user=request.user, revision=paces.pop("revision"), paces=paces)

    if form.attempt(save):
        messages.success(request, "Your choices are saved.")
        return redirect("notices:inbox")
    context = {"form": form, "sends_mail": settings.SENDS_MAIL, "digest_at": mailing.next_digest()}
    return render(request, "clubs/notices/mail.html", context)


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A mail program posts here with no session. Reading changes nothing, since scanners read."""
    user = mailing.subscriber(token)
    if done := request.method == "POST":
        mailing.unsubscribe(user)
    return render(request, "clubs/notices/unsubscribe.html", {"done": done})
