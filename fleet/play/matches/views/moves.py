"""The JSON that the playing screen asks for. A refusal is a sentence in plain text."""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, TypeVar

import msgspec
from django import forms
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from battles.engine.core.errors import BadInput, IllegalAnswer
from battles.forms import cleaned
from fleet.play.matches import playing
from fleet.play.matches.advancing import OutOfTurn
from fleet.play.matches.models import Match
from fleet.play.matches.people import person_of
from fleet.play.matches.replaying import Position
from fleet.play.matches.screen import screen
from fleet.play.matches.views.play import own_match, visible_match

Shape = TypeVar("Shape")
FAR = 1000
"""Well beyond the edge of any board."""

GONE = "This battle has been deleted, or is no longer open to you."
SIGNED_OUT = "You are signed out, or this link has been turned off. Sign in again to carry on."


class Numbered(msgspec.Struct):
    number: int
    answer: Any = None


class Answers(msgspec.Struct):
    answers: Annotated[list[Numbered], msgspec.Meta(min_length=1)]


class DraftForm(forms.Form):
    number = forms.IntegerField()
    draft = forms.CharField(max_length=4000)
    x = forms.FloatField(required=False, min_value=-FAR, max_value=FAR)
    y = forms.FloatField(required=False, min_value=-FAR, max_value=FAR)


def _decoded(text: bytes | str, shape: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(text, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadInput(f"That request cannot be read: {error}.") from None


def json_view(view: Callable[[HttpRequest, str], object]) -> Callable[..., HttpResponse]:
    """Sends what the view returns, or 204 for None."""

    @wraps(view)
    def respond(request: HttpRequest, pk: str) -> HttpResponse:
        try:
            reply = view(request, pk)
        except BadInput as error:
            return _refusal(error.text, 409 if isinstance(error, OutOfTurn) else 400)
        except IllegalAnswer as error:
            return _refusal(str(error), 400)
        except PermissionDenied as error:
            return _refusal(str(error), 403)
        except Http404:
            return _refusal(GONE if request.user.is_authenticated else SIGNED_OUT, 404)
        if reply is None:
            return HttpResponse(status=204)
        return HttpResponse(msgspec.json.encode(reply), "application/json")

    return never_cache(respond)


def _refusal(reason: str, status: int) -> HttpResponse:
    return HttpResponse(reason, "text/plain; charset=utf-8", status=status)


def _screen(request: HttpRequest, position: Position) -> object:
    side, key, told = (request.GET.get(name, "") for name in ("side", "key", "told"))
    return screen(position, person_of(request), side, key, told)


@require_safe
@json_view
def view(request: HttpRequest, pk: str) -> object:
    """A poll that finds no change reads one column, and neither the session nor an answer."""
    revision = Match.objects.filter(pk=pk).order_by().values_list("revision", flat=True)
    if request.GET.get("revision", "") in map(str, revision):
        return None
    return _screen(request, playing.under_way(visible_match(request, pk)))


@require_POST
@json_view
def answer(request: HttpRequest, pk: str) -> object:
    match = own_match(request, pk)
    answers = {each.number: each.answer for each in _decoded(request.body, Answers).answers}
    return _screen(request, playing.answer(person=person_of(request), match=match, answers=answers))


@require_POST
@json_view
def take_back(request: HttpRequest, pk: str) -> object:
    match, number = own_match(request, pk), _decoded(request.body, Numbered).number
    position = playing.take_back(person=person_of(request), match=match, number=number)
    return _screen(request, position)


@require_safe
@json_view
def hint(request: HttpRequest, pk: str) -> object:
    hints = playing.hints(
        person=person_of(request), match=own_match(request, pk), holding=request.GET.get("side")
    )
    return {
        "hints": [
            {
                "number": n,
                "answer": offer.answer,
                "label": offer.label,
                "draft": offer.draft,
                "reason": reason,
            }
            for n, (offer, reason) in hints.items()
        ]
    }


@require_safe
@json_view
def preview(request: HttpRequest, pk: str) -> object:
    questions = playing.questions_for(
        person=person_of(request), match=own_match(request, pk), holding=request.GET.get("side")
    )
    asked = cleaned(DraftForm(request.GET))
    if not (question := questions.get(asked["number"])):
        raise OutOfTurn("That decision is not yours to answer now.")
    draft = _decoded(asked["draft"], object)
    if asked["x"] is not None and asked["y"] is not None:
        draft = question.aim(draft, complex(asked["x"], asked["y"]))
    return question.preview(draft)
