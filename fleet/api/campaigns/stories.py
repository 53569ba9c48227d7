"""A campaign's briefings, headlines and honours."""

from django.http import Http404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from fleet.api.campaigns.shapes import Shape, Text, WithMission
from fleet.api.plumbing import caller, read_body
from fleet.campaigns.models import MAX_NOTES, Campaign
from fleet.campaigns.permissions import require_organiser
from fleet.campaigns.story.briefings import delete_briefing, published, write_briefing
from fleet.campaigns.story.headlines import headlines
from fleet.campaigns.story.honours import honours_of


class RoundBriefing(WithMission):
    round = serializers.IntegerField(read_only=True)
    title = Text(default="", allow_blank=True)
    text = Text(MAX_NOTES, lines=True)


class StoryHeadline(Shape):
    kind = serializers.CharField()
    text = serializers.CharField()
    result = serializers.CharField(source="result.pk")


class StoryHonour(Shape):
    title = serializers.CharField()
    who = serializers.CharField()
    why = serializers.CharField()


class CampaignStory(Shape):
    headlines = StoryHeadline(many=True, help_text="The weightiest of the latest round first.")
    honours = StoryHonour(many=True)


class BriefingView(APIView):
    @extend_schema(responses=RoundBriefing)
    def get(self, request: Request, pk: str, number: int) -> Response:
        """Only organisers can read it before its round begins."""
        campaign = Campaign.objects.find_visible(request, pk)
        seen = campaign.briefings.all() if campaign.is_run_by(request.user) else published(campaign)
        if not (briefing := seen.filter(round=number).first()):
            raise Http404("This round has no briefing.")
        return Response(RoundBriefing(briefing).data)

    @extend_schema(request=RoundBriefing, responses=RoundBriefing)
    def put(self, request: Request, pk: str, number: int) -> Response:
        user, campaign = caller(request), Campaign.objects.find_visible(request, pk)
        require_organiser(user, campaign)
        words = read_body(RoundBriefing, request)
        briefing = write_briefing(user=user, campaign=campaign, number=number, **words)
        return Response(RoundBriefing(briefing).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, pk: str, number: int) -> Response:
        campaign = Campaign.objects.find_visible(request, pk)
        delete_briefing(user=caller(request), campaign=campaign, number=number)
        return Response(status=204)


class StoryView(APIView):
    @extend_schema(responses=CampaignStory)
    def get(self, request: Request, pk: str) -> Response:
        """What mattered in the latest battles, and the season's honours as they stand."""
        campaign = Campaign.objects.find_visible(request, pk)
        story = {"headlines": headlines(campaign), "honours": honours_of(campaign)}
        return Response(CampaignStory(story).data)


urlpatterns = [
    path(
        "campaigns/<id:pk>/rounds/<int:number>/briefing/",
        BriefingView.as_view(),
        name="campaign-briefing",
    ),
    path("campaigns/<id:pk>/story/", StoryView.as_view(), name="campaign-story"),
]
