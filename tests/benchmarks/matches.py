"""Matches: how fast they answer, and how many taps they take."""

import gc
import json
import time
from collections import Counter
from statistics import quantiles

from msgspec.structs import replace

from battles.engine.core.matches.progress import Progress
from battles.engine.core.play import appoint, prepare
from battles.engine.registry import GAMES
from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import scratch_site

SIZES = {4: (50, 5), 20: (150, 1), 50: (300, 1)}
"""Ships a side: the target in milliseconds, and how many matches are timed."""
MOST_TIMED = 40
"""Only so many of a match's last answers are timed, since a large one has hundreds."""
MOST_TAPS = {"galactica": 100, "woehammer": 60}


def processor_ms(action):
    start = time.process_time()
    result = action()
    return (time.process_time() - start) * 1000, result


def flight_of(rules, ships):
    fleet = rules.stock.fleets[0]
    return replace(fleet, points_limit=None, ships=(fleet.ships * ships)[:ships])


def late_requests(user, rules, ships):
    """Flies a match as the standard commander would, and times its last answers and previews.

    Yields the kind of each request, its milliseconds, and the kilobytes of its reply.
    """
    from django.db import transaction
    from django.test import Client
    from django.urls import reverse

    from fleet.play.matches import advancing, playing, starting
    from fleet.play.matches.people import Person

    fleet, person, browser = flight_of(rules, ships), Person(user), Client()
    browser.force_login(user)
    match = starting.start(person=person, rules=rules, a=fleet, b=fleet, opponent="computer")
    with transaction.atomic():
        rehearsal = playing.finish_for_me(person=person, match=match).progress
        transaction.set_rollback(True)
    own = [place for place, step in enumerate(rehearsal.answered) if step.side == "a"]
    early = rehearsal.answered[: own[-MOST_TIMED:][0]]
    match.answers.all().delete()
    advancing.advance(match, {step.number: step.answer for step in early}, ("a", "b"))
    del rehearsal, early

    view = browser.get(reverse("matches:view", args=[match.pk])).json()
    for _ in range(MOST_TIMED):
        if not view["decisions"]:
            return
        urls, hints = view["urls"], browser.get(view["urls"]["hint"]).json()["hints"]
        if hints[0]["draft"] is not None:
            draft = {"number": hints[0]["number"], "draft": json.dumps(hints[0]["draft"])}
            yield "A preview", *timed(browser.get, urls["preview"], draft)[:2]
        url = f"{urls['answer']}?told={view['replay']['mark']}"
        spent, size, view = timed(browser.post, url, {"answers": hints}, "application/json")
        yield "An answer", spent, size


def timed(send, *request):
    spent, reply = processor_ms(lambda: send(*request))
    return spent, len(reply.content) / 1000, reply.json()


def answering(user):
    heading("A late request from the playing screen, with the computer's reply: processor time")
    for ships, (target, matches) in SIZES.items():
        for rules in GAMES.values():
            requests = [each for _ in range(matches) for each in late_requests(user, rules, ships)]
            for kind in ("An answer", "A preview"):
                if len(times := [ms for what, ms, _ in requests if what == kind]) > 1:
                    label = f"{kind}, {rules.name}, {ships} a side: 95th percentile of {len(times)}"
                    slow = quantiles(times, n=20, method="inclusive")[-1]
                    figure(label, slow, "ms", at_most=target)
            figure("The largest reply", max(size for *_, size in requests), "KB")


def polling(user):
    from django.test import Client
    from django.urls import reverse

    from tests.fleet.play.matches.tables import against

    match, browser = against(user), Client()
    browser.force_login(user)
    url = f"{reverse('matches:view', args=[match.pk])}?revision={match.revision}"
    assert browser.get(url).status_code == 204
    spent, _ = processor_ms(lambda: [browser.get(url) for _ in range(500)])
    figure("An unchanged poll", spent / 500, "ms", at_most=3)


def taps_for_a_plan(question, answer):
    """Counts a tap on the ship, to see its plan, and one on a preset unless the plan starts as
    it should. Any change takes a tap to open the list, and one for each action. The first ship
    is already chosen, and the tap that this saves seals the plans."""
    wanted = Counter(answer)
    if wanted == Counter(question.first_draft()):
        return 1
    presets = (Counter(preset.draft) for preset in question.presets())
    changes = min((wanted - ticked).total() + (ticked - wanted).total() for ticked in presets)
    return 2 + changes + bool(changes)


def taps_for(question, answer):
    """The fewest with which the playing screen can give this answer."""
    draft = question.first_draft()
    if question.control == "ticks":
        return taps_for_a_plan(question, answer)
    if question.control == "path" and draft is not None:
        return 1 + (question.preview(draft).answer != answer)
    if question.offer(question.read(answer)).draft is not None:
        return 3
    return 2 if question.confirm and question.control == "number" and answer else 1


def tapping():
    heading("One player's part in each game's first stock matchup, over 20 seeds")
    for rules in GAMES.values():
        matchup, taps, spared = rules.stock.matchups[0], [], 0
        orders = [order for order in rules.controls.standing_orders if order.usual]
        options = {**rules.controls.options, **matchup.options}
        setup = prepare(rules, matchup.a, matchup.b, matchup.scenario, options)
        for seed in range(20):
            commanders = appoint(setup, seed)

            def answerer(number, question, commanders=commanders, taps=taps, orders=orders):
                side = question.decision.side
                answer = question.write(commanders[side].answer(question.decision))
                usual = any(order.applies(question.decision) for order in orders)
                if side == "a" and not usual and (len(question.listed()) > 1 or question.spread()):
                    taps.append(taps_for(question, answer))
                return answer

            spared += sum(step.side == "a" for step in Progress(setup, seed, {}, answerer).answered)
        label = f"{rules.name}, {matchup.name}"
        figure(f"{label}: decisions", len(taps) / 20)
        figure(f"{label}: taps", sum(taps) / 20, at_most=MOST_TAPS.get(rules.key))
        figure(f"{label}: decisions made for them", (spared - len(taps)) / 20)


def main():
    tapping()
    with scratch_site():
        from django.urls import reverse

        from fleet.accounts.models import User

        user = User.objects.create_user("bench")
        # `readyroom serve` does the same once the site has loaded.
        reverse("home")
        gc.freeze()
        answering(user)
        polling(user)


if __name__ == "__main__":
    main()
