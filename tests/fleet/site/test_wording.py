"""Every page has one word for each thing, and one main action."""

import re

from bs4 import BeautifulSoup

from tests.fleet.site.pages import PAGES, address

# The first four are now a battle, a fleet, a mission and a faction.
OLD_WORDS = re.compile(
    r"\b(?:(?:a|the|this|your|new) match(?:es)?|(?<!Amber )squadrons?|scenarios?"
    r"|army (?:list|book)s?|fight a battle)\b",
    re.IGNORECASE,
)
NAMED_AS_THEIR_ROUTES = {"manual:page api"}


def faults_of(page):
    for unspoken in page.select("script, code, pre"):
        unspoken.decompose()
    yield from (f"says “{word}”" for word in set(OLD_WORDS.findall(page.get_text(" "))))
    main = page.select("main .primary:not(details *, dialog *, [hidden], [hidden] *, .for-game *)")
    actions = [action.get_text(" ", strip=True) for action in main]
    if len(actions := actions + ["a choice of game"] * len(page.select(".for-game"))) > 1:
        yield f"has several main actions: {actions}"


def test_no_page_uses_an_old_word_or_has_two_main_actions(world, visit, request):
    faults = []
    for role, routes in PAGES.items():
        client = visit(role and request.getfixturevalue(role))
        for route in set(routes) - NAMED_AS_THEIR_ROUTES:
            page = BeautifulSoup(client.get(address(route, world), follow=True).text, "html.parser")
            faults += [f"{route} {fault}" for fault in faults_of(page)]
    assert "\n".join(faults) == ""
