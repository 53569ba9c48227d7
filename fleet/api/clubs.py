"""Clubs and their nights, the comments on a fixture, and the caller's notices."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.urls import path
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import generics, mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from battles.ownership import ID_PATTERN
from fleet.api.campaigns.shapes import PageField, Shape, Text
from fleet.api.plumbing import caller, read_body
from fleet.clubs import running
from fleet.clubs.chat.dialects import MAX_ADDRESS
from fleet.clubs.chat.posting import set_webhook
from fleet.clubs.comments import writing
from fleet.clubs.comments.threads import Thread, find_thread
from fleet.clubs.members.models import MAX_ABOUT, Club, Member, zone_names
from fleet.clubs.members.permissions import require_organiser
from fleet.clubs.models import Comment, Night, Repeat
from fleet.clubs.models.comments import MAX_COMMENT
from fleet.clubs.models.nights import MAX_NOTE, MAX_PLACE
from fleet.clubs.nights.planning import plan_night
from fleet.clubs.notices.models import Notice


class ClubSerializer(serializers.ModelSerializer[Club]):
    name = Text()
    about = Text(MAX_ABOUT, lines=True, required=False, allow_blank=True)
    time_zone = Text(required=False, help_text="Such as Europe/London. The default is the site's.")
    webhook = Text(
        MAX_ADDRESS,
        write_only=True,
        required=False,
        allow_blank=True,
        allow_null=True,
        help_text="A Discord or Slack webhook, or blank for none. No reply repeats it.",
    )
    url = PageField()
    invite = serializers.SerializerMethodField(help_text="For organisers; null for anyone else.")
    calendar = serializers.SerializerMethodField(help_text="The caller's own iCalendar feed.")

    class Meta:
        model = Club
        fields = ["id", "name", "about", "time_zone", "webhook", "url", "invite", "calendar"]

    def validate_time_zone(self, name: str) -> str:
        if name not in zone_names():
            raise serializers.ValidationError("This is not a zone like Europe/London.")
        return name

    def get_invite(self, club: Club) -> str | None:
        return club.invite if club.is_run_by(self.context["request"].user) else None

    def get_calendar(self, club: Club) -> str:
        request = self.context["request"]
        return str(request.build_absolute_uri(club.members.get(user=request.user).calendar_url))


class JoinOrder(Shape):
    invite = Text(default="", allow_blank=True)


class MemberSerializer(serializers.ModelSerializer[Member]):
    name = serializers.CharField(source="__str__")

    class Meta:
        model = Member
        fields = ["name", "organises"]


class NightSerializer(serializers.ModelSerializer[Night]):
    starts = serializers.DateTimeField(help_text="With no offset, it is on the club's clock.")
    place = Text(MAX_PLACE)
    note = Text(MAX_NOTE, lines=True, required=False, allow_blank=True)
    repeat = serializers.ChoiceField(Repeat.values, write_only=True, required=False)
    url = PageField()

    class Meta:
        model = Night
        fields = ["id", "starts", "place", "note", "repeat", "cancelled", "url"]
        read_only_fields = ["cancelled"]


class CommentSerializer(serializers.ModelSerializer[Comment]):
    author = serializers.CharField(read_only=True)
    text = Text(MAX_COMMENT, lines=True)

    class Meta:
        model = Comment
        fields = ["id", "author", "text", "is_account", "created"]
        read_only_fields = ["is_account"]


class NoticeSerializer(serializers.ModelSerializer[Notice]):
    url = serializers.SerializerMethodField(help_text="The page of what it is about.")

    class Meta:
        model = Notice
        fields = ["kind", "text", "url", "read", "created"]

    def get_url(self, notice: Notice) -> str:
        return str(self.context["request"].build_absolute_uri(notice.url))


class Clubs(mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet[Club]):
    """The caller's clubs."""

    queryset = Club.objects.none()
    serializer_class = ClubSerializer
    lookup_value_regex = ID_PATTERN

    def get_queryset(self) -> QuerySet[Club]:
        return Club.objects.with_member(self.request.user)

    def organised(self) -> Club:
        require_organiser(caller(self.request), club := self.get_object())
        return club

    def page_of(self, shape: type[Shape], things: QuerySet[Any]) -> Response:
        page, context = self.paginate_queryset(things), self.get_serializer_context()
        return self.get_paginated_response(shape(page, many=True, context=context).data)

    def saved(self, club: Club | None) -> Any:
        user, values = caller(self.request), read_body(ClubSerializer, self.request, bool(club))
        has_webhook, webhook = "webhook" in values, values.pop("webhook", None)
        with transaction.atomic():
            if club:
                club = running.update_club(user=user, club=club, **values)
            else:
                club = running.create_club(user=user, **values)
            if has_webhook:
                set_webhook(user=user, club=club, webhook=webhook or "")
        return self.get_serializer(club).data

    def create(self, request: Request) -> Response:
        """Found a club, with the caller as its organiser."""
        return Response(self.saved(None), status=201)

    def partial_update(self, request: Request, pk: str) -> Response:
        return Response(self.saved(self.organised()))

    @extend_schema(responses=MemberSerializer(many=True))
    @action(detail=True)
    def members(self, request: Request, pk: str) -> Response:
        return self.page_of(MemberSerializer, self.get_object().members.select_related("user"))

    @extend_schema(request=JoinOrder, responses={201: MemberSerializer, 200: MemberSerializer})
    @members.mapping.post
    def join(self, request: Request, pk: str) -> Response:
        order = read_body(JoinOrder, request)
        member, new = running.join(user=caller(request), club=Club.objects.find(pk), **order)
        return Response(MemberSerializer(member).data, status=201 if new else 200)

    @extend_schema(responses=NightSerializer(many=True))
    @action(detail=True)
    def nights(self, request: Request, pk: str) -> Response:
        """The nights that are still to come."""
        return self.page_of(NightSerializer, self.get_object().nights.to_come())

    @extend_schema(request=NightSerializer, responses={201: NightSerializer})
    @nights.mapping.post
    def plan(self, request: Request, pk: str) -> Response:
        club = self.organised()
        with timezone.override(club.zone):
            order = read_body(NightSerializer, request)
        night = plan_night(user=caller(request), club=club, **order)
        return Response(NightSerializer(night, context={"request": request}).data, status=201)


class FixtureComments(generics.ListAPIView[Comment]):
    """For the campaign's players and organisers, and its club's members."""

    queryset = Comment.objects.none()
    serializer_class = CommentSerializer

    def thread(self) -> Thread:
        user, key = caller(self.request), self.request.query_params.get("key", "")
        writing.require_belonging(
            user, thread := find_thread(user, "fixture", self.kwargs["pk"], key)
        )
        return thread

    def get_queryset(self) -> QuerySet[Comment]:
        return self.thread().comments.select_related("author")

    @extend_schema(responses={201: CommentSerializer})
    def post(self, request: Request, pk: str) -> Response:
        thread = self.thread()
        said = read_body(CommentSerializer, request)
        comment = writing.add_comment(user=caller(request), thread=thread, **said)
        return Response(CommentSerializer(comment).data, status=201)


class Notices(generics.ListAPIView[Notice]):
    """The caller's inbox, newest first. A notice is `read` once it is opened or dealt with."""

    queryset = Notice.objects.none()
    serializer_class = NoticeSerializer

    def get_queryset(self) -> QuerySet[Notice]:
        return caller(self.request).notices.all()


router = SimpleRouter()
router.register("clubs", Clubs, "club")
urlpatterns = [
    *router.urls,
    path("fixtures/<id:pk>/comments/", FixtureComments.as_view(), name="fixture-comments"),
    path("notices/", Notices.as_view(), name="notices"),
]
