from django.contrib.auth.decorators import login_required
from django.http import FileResponse, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from fleet.accounts.models import SignedInRequest
from fleet.clubs.comments import writing
from fleet.clubs.comments.threads import Thread, find_thread
from fleet.clubs.models import Comment, Photo
from fleet.clubs.pages import forms
from fleet.collection.pictures.uploads import picture_response


def _thread(request: SignedInRequest, kind: str, pk: str) -> Thread:
    return find_thread(request.user, kind, pk, request.GET.get("key", ""))


def _comment(request: SignedInRequest, pk: str) -> tuple[Comment, Thread]:
    comment = get_object_or_404(Comment, pk=pk)
    return comment, _thread(request, *comment.subject)


def _back_to(thread: Thread) -> HttpResponse:
    return redirect(f"{thread.url}{thread.key_query}#talk")


@login_required
@require_POST
def add(request: SignedInRequest, kind: str, pk: str) -> HttpResponse:
    user, thread, form = request.user, _thread(request, kind, pk), forms.CommentForm(request.POST)
    writing.require_belonging(user, thread)
    if form.attempt(
        lambda: writing.add_comment(user=user, thread=thread, text=form.cleaned_data["text"])
    ):
        return _back_to(thread)
    return render(request, "clubs/comments/form.html", {"thread": thread, "form": form})


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def edit(request: SignedInRequest, pk: str) -> HttpResponse:
    user, (comment, thread) = request.user, _comment(request, pk)
    writing.require_author(user, comment)
    initial = {"text": comment.text, "revision": comment.revision}
    form = forms.CommentForm(request.POST or None, initial=initial)
    if form.attempt(
        lambda: writing.edit_comment(user=user, thread=thread, comment=comment, **form.cleaned_data)
    ):
        return _back_to(thread)
    return render(request, "clubs/comments/form.html", {"thread": thread, "form": form})


@login_required
@require_POST
def delete(request: SignedInRequest, pk: str) -> HttpResponse:
    comment, thread = _comment(request, pk)
    writing.delete_comment(user=request.user, thread=thread, comment=comment)
    return _back_to(thread)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def account(request: SignedInRequest, pk: str) -> HttpResponse:
    user, thread = request.user, _thread(request, "fixture", pk)
    writing.require_player(user, thread)
    own = writing.account_by(user, thread)
    form = forms.AccountForm(own, request.POST or None, request.FILES or None)

    def save() -> Comment:
        pictures = {name: form.cleaned_data[name] for name in ("photos", "remove")}
        return writing.write_account(user=user, thread=thread, **form.changes, **pictures)

    if form.attempt(save):
        return _back_to(thread)
    return render(request, "clubs/comments/account.html", {"thread": thread, "form": form})


@login_required
@require_safe
def photo(request: SignedInRequest, pk: str) -> FileResponse:
    photo = get_object_or_404(Photo, pk=pk)
    writing.require_belonging(request.user, _thread(request, *photo.account.subject))
    return picture_response(photo.picture)
