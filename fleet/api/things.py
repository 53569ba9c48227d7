"""Factions, designs and pilots. A body is that part of a fleet file, with its `game` beside it."""

from typing import Any, ClassVar

from django.db import transaction
from django.db.models import QuerySet
from rest_framework import metadata, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from battles.engine.core.errors import BadInput, naming
from battles.engine.core.fields import Option, find_option, whole_number
from battles.engine.core.fleetfile import Reader, write_design, write_pilot
from battles.engine.core.nodes import Json
from battles.engine.core.own_traits.file import gathered, spread
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import find_game
from battles.ownership import ID_PATTERN, Owned, Shared, lock_collection
from fleet.accounts.models import User
from fleet.api.plumbing import caller
from fleet.api.shapes import MAX_REVISION, described
from fleet.collection.designs.models import Design
from fleet.collection.designs.services import create_design, update_design
from fleet.collection.pilots.models import Pilot, Status
from fleet.collection.pilots.services import create_pilot, update_pilot
from fleet.collection.things import Copyable, delete_thing
from fleet.sharing.services import share


def _patched(content: Json, changes: Json) -> Json:
    """A patch's own traits join those that the thing has, and replace any with the same key."""
    kept, given = content.get("own_traits", []), changes.get("own_traits")
    if not kept or not isinstance(given, list):
        return content | changes
    keys = [own.get("key") for own in given if isinstance(own, dict)]
    return (
        content | changes | {"own_traits": given + [own for own in kept if own["key"] not in keys]}
    )


class Options(metadata.SimpleMetadata):
    """These views have no serializer to describe. The schema has their fields."""

    def determine_actions(self, request: Request, view: Any) -> dict[str, Any]:
        return {}


class ThingViewSet(viewsets.GenericViewSet[Any]):
    """The usual REST routes over the caller's things. What is public can be read too."""

    model: ClassVar[type[Owned]]
    lookup_value_regex = ID_PATTERN
    metadata_class = Options
    read_only: ClassVar[tuple[str, ...]] = (
        *("id", "url", "legal", "problems"),
        *("points", "former_price", "credit"),
    )
    """What a reply holds and a body may repeat, so that a reply can be edited and sent back."""

    def content(self, thing: Any) -> Json:
        """The fields that a caller may write."""
        raise NotImplementedError

    def published(self, thing: Any) -> Json:
        """The content as a file would have it, with any own traits defined under `own_traits`."""
        return gathered(self.content(thing))

    def verdict(self, thing: Any) -> Json:
        problems = thing.problems
        return {"legal": not problems, "problems": problems}

    def save(self, user: User, rules: RuleSet, body: Json, thing: Any, revision: int | None) -> Any:
        """Create a thing, or update the one given."""
        raise NotImplementedError

    def things(self) -> Any:
        return self.model.objects.all()

    def get_queryset(self) -> QuerySet[Any]:
        things: QuerySet[Any] = self.things().owned_by(self.request.user)
        return things

    def visible(self, pk: object) -> Any:
        if issubclass(self.model, Shared):
            return self.things().find_visible(self.request, pk)
        return self.own(pk)

    def own(self, pk: object) -> Any:
        return self.things().owned_by(self.request.user).find(pk)

    def held(self, pk: object) -> Any:
        """The caller's thing, read after the lock is taken, so that no other write is undone."""
        lock_collection(self.request.user)
        return self.own(pk)

    def represent(self, thing: Owned) -> Json:
        reply = {
            "id": thing.pk,
            "game": thing.game,
            **self.published(thing),
            **self.verdict(thing),
            "revision": thing.revision,
        }
        url = thing.get_absolute_url()
        if isinstance(thing, Copyable):
            reply |= {"visibility": thing.visibility, "credit": thing.credit}
            url = thing.share_url
        return reply | {"url": self.request.build_absolute_uri(url)}

    @transaction.atomic
    def write(self, body: Json, thing: Owned | None = None) -> Json:
        user = caller(self.request)
        lock_collection(user)
        body = {key: value for key, value in body.items() if key not in self.read_only}
        if (game := body.pop("game", thing and thing.game)) is None:
            raise BadInput("is missing.", field="game")
        rules = find_game(game)
        if thing and rules.key != thing.game:
            raise BadInput(f"a {thing.kind} cannot change its game.", field="game")
        if (revision := body.pop("revision", None)) is not None:
            with naming("revision"):
                revision = whole_number(revision, 0, MAX_REVISION)
        visibility = body.pop("visibility", None) if issubclass(self.model, Shared) else None
        saved = self.save(user, rules, spread(rules, body), thing, revision)
        if visibility is not None:
            share(user=user, thing=saved, visibility=visibility)
        # However many edits it took, one request is one revision.
        self.model.objects.filter(pk=saved.pk).update(revision=thing.revision + 1 if thing else 0)
        return self.represent(self.own(saved.pk))

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(self.get_queryset()) or []
        return self.get_paginated_response([self.represent(thing) for thing in page])

    def create(self, request: Request) -> Response:
        return Response(self.write(dict(request.data)), status=201)

    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(self.represent(self.visible(pk)))

    def update(self, request: Request, pk: str) -> Response:
        body = dict(request.data)
        with transaction.atomic():
            return Response(self.write(body, self.held(pk)))

    def partial_update(self, request: Request, pk: str) -> Response:
        changes = dict(request.data)  # A slow sender is waited for before the lock is taken.
        with transaction.atomic():
            thing = self.held(pk)
            return Response(self.write(_patched(self.published(thing), changes), thing))

    def destroy(self, request: Request, pk: str) -> Response:
        delete_thing(user=caller(request), thing=self.own(pk))
        return Response(status=204)


@described("Design")
class DesignViewSet(ThingViewSet):
    """The caller's designs, priced with the usual crew and no faction."""

    model = Design

    def content(self, thing: Design) -> Json:
        return write_design(thing.snapshot(), ids=True)

    def verdict(self, thing: Design) -> Json:
        return {"points": thing.bill.points, **super().verdict(thing)}

    def save(self, user: User, rules: RuleSet, body: Json, thing: Any, revision: int | None) -> Any:
        content = Reader(rules).design(body)
        if thing:
            return update_design(user=user, design=thing, content=content, revision=revision)
        return create_design(user=user, game=rules.key, content=content)


@described("Pilot")
class PilotViewSet(ThingViewSet):
    """The caller's roster."""

    model = Pilot

    def content(self, thing: Pilot) -> Json:
        return {**write_pilot(thing.snapshot()), "status": thing.status}

    def save(self, user: User, rules: RuleSet, body: Json, thing: Any, revision: int | None) -> Any:
        statuses = [Option(status.value, status.name) for status in Status]
        with naming("status"):
            status = find_option(body.pop("status", "active"), statuses, "status")
        content = Reader(rules).pilot(body)
        if thing:
            return update_pilot(
                user=user, pilot=thing, content=content, status=status, revision=revision
            )
        return create_pilot(user=user, game=rules.key, content=content, status=status)
