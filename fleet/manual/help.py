"""Where the Help link leads from each page of the site."""

from functools import cache

from django.urls import reverse

EXPLAINS = {
    "start": "home",
    "start#find-anything": "search",
    "start#share-your-things": "sharing",
    "start#your-account": "accounts exchange:account",
    "fleets": "fleets",
    "fleets#design-a-ship": "designs",
    "fleets#pilots": "pilots",
    "fleets#import-a-spreadsheet": "exchange",
    "factions": "factions workshop army_lists exchange:import_army",
    "factions#invent-a-trait": "traits",
    "battles": "battles matches",
    "battles#at-the-controls": "matches:play",
    "battles#read-the-report": "battles:report battles:watch",
    "printing": "cards",
    "printing#table-mode": "cards:table cards:fixture_table",
    "campaigns": "campaigns",
    "campaigns#play-a-fixture": "campaigns:fixture",
    "campaigns#report-a-result": "campaigns:report campaigns:result",
    "campaigns#careers": "campaigns:career",
    "campaigns#spend-requisition": "campaigns:requisition",
    "operations": "campaigns:operations campaigns:operation",
    "operations#write-your-own": "campaigns:new_operation campaigns:edit_operation campaigns:scene",
    "missions": "missions exchange:import_mission",
    "lab": "lab",
    "lab#check-a-faction": "lab:faction",
    "clubs": "clubs",
    "clubs#plan-nights": "clubs:nights clubs:night clubs:plan_night clubs:edit_night",
    "clubs#talk-and-notices": "notices comments",
    "organising": "campaigns:new campaigns:organise",
    "organising#choose-its-settings": "campaigns:settings",
    "organising#homebrew": "campaigns:review campaigns:army_lists",
    "organising#run-the-rounds": "campaigns:preview campaigns:briefings campaigns:brief",
    "organising#put-a-mistake-right": "campaigns:correct campaigns:trail",
    "events#guests": "campaigns:guests campaigns:claim",
    "events#enter-results": "campaigns:round",
    "sector": "campaigns:map campaigns:system campaigns:edit_system",
}
"""Each page or section of the manual, with the namespaces and single routes that it explains."""
TOPICS = {name: topic for topic, names in EXPLAINS.items() for name in names.split()}


@cache
def help_url(route: str) -> str:
    """Give the address of what explains a route, or else of the manual's contents."""
    topic = TOPICS.get(route) or TOPICS.get(route.partition(":")[0])
    if topic is None:
        return reverse("manual:contents")
    slug, _, anchor = topic.partition("#")
    return reverse("manual:page", args=[slug], fragment=anchor or None)
