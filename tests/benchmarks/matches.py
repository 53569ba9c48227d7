"""Matches: how fast they answer, and how many taps they take."""

import time
from collections import Counter
from statistics import quantiles

from msgspec.structs import replace

from battles.engine.core.matches.progress import Progress
from battles.engine.core.play import appoint, prepare
from battles.engine.registry import GAMES
from tests.benchmarks.report import figure, heading
from tests.benchmarks.site import scratch_site

SIZES = {4: (100, 5), 20: (1000, 1)}
"""Ships a side: the target in milliseconds, and how many matches are timed."""


def processor_ms(action):
    start = time.process_time()
    result = action()
    return (time.process_time() - start) * 1000, result


def flight_of(rules, ships):
    fleet = rules.stock.fleets[0]
    return replace(fleet, points_limit=None, ships=(fleet.ships * ships)[:ships])


def last_round_ms(user, rules, ships):
    """Flies a match as the standard commander would. Times each answer in its last full round,
    and in the part of a round that ends it."""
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
    events = rehearsal.seen_by(None).events
    early = [s for s in rehearsal.answered if events[s.events]["round"] < events[-1]["round"] - 1]
    match.answers.all().delete()
    advancing.advance(match, {step.number: step.answer for step in early}, ("a", "b"))

    view, times = browser.get(reverse("matches:view", args=[match.pk])).json(), []
    while view["decisions"]:
        body = {"answers": browser.get(view["urls"]["hint"]).json()["hints"]}
        url = view["urls"]["answer"]
        spent, reply = processor_ms(lambda u=url, b=body: browser.post(u, b, "application/json"))
        view = reply.json()
        times.append((view["replay"]["beats"][-1]["round"], spent))
    return [spent for round_, spent in times if round_ >= times[-1][0] - 1]


def answering(user):
    heading("An answer from the playing screen, with the computer's reply: processor time")
    for ships, (target, matches) in SIZES.items():
        for rules in GAMES.values():
            times = [ms for _ in range(matches) for ms in last_round_ms(user, rules, ships)]
            label = f"{rules.name}, {ships} a side: 95th percentile of {len(times)}"
            figure(label, quantiles(times, n=20, method="inclusive")[-1], "ms", at_most=target)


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


def taps_for(question, answer):
    """The fewest with which the playing screen can give this answer."""
    draft = question.first_draft()
    if question.control == "ticks":
        wanted, ticked = Counter(answer), Counter(draft)
        return 1 + (wanted - ticked).total() + (ticked - wanted).total()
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
        figure(f"{label}: taps", sum(taps) / 20)
        figure(f"{label}: decisions made for them", (spared - len(taps)) / 20)


def main():
    tapping()
    with scratch_site():
        from fleet.accounts.models import User

        user = User.objects.create_user("bench")
        answering(user)
        polling(user)


if __name__ == "__main__":
    main()
