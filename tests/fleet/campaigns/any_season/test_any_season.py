"""Whatever is done to a season and undone, in any order, it stays true and can be played out.

`SEASONS=50` plays that many of each format, and `SEASON_SEED` chooses other ones.
"""

import os
import sys
from collections import Counter
from contextlib import ExitStack, suppress
from random import Random, SystemRandom
from unittest.mock import patch

import pytest
from django.db import connection, transaction
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from fleet.campaigns.recompute import fold_bracket
from tests.fleet.campaigns.any_season import acts, truths
from tests.fleet.campaigns.any_season.season import Cast, NothingToDo, Season, State, open_season
from tests.fleet.campaigns.measured import measure
from tests.tasks import run_tasks

FORMATS = {
    "ladder": {"format": "ladder", "organiser_plays": True},
    "swiss": {"format": "swiss", "top_cut": 4},
    "event": {"format": "swiss", "top_cut": 4, "round_minutes": 50, "organiser_plays": True},
    "league": {"format": "league", "points_limit": 200},
    "sector": {"format": "sector", "rivals": 2, "points_limit": 200, "winning_share": 30},
    "operation": {"format": "operation", "organiser_plays": True},
}
SEASONS = int(os.environ.get("SEASONS", 1))
RUN = settings(
    # Hypothesis begins with the simplest example, in which every step does nothing.
    max_examples=SEASONS + 1,
    stateful_step_count=25 if SEASONS == 1 else 100,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
    report_multiple_bugs=False,
)


def seeded_secrets(number):
    """Make the site's ids and dice the same in every run."""
    return patch.object(SystemRandom, "getrandbits", staticmethod(Random(number).getrandbits))


def take(s, act, undo):
    """Do an act, and perhaps undo it. Return whether it worked, and whether it was undone."""
    s.before, s.is_noted, notes = s.facts(), True, s.campaign.notes.count()
    done = act(s)
    reply, undoing = done if isinstance(done, acts.Done) else (done, None)
    has_note = s.campaign.notes.count() != notes or not s.is_noted
    assert has_note or s.facts() == s.before, "the season changed with nothing in its trail"
    if not (worked := reply is None or reply.ok) or not (undo and undoing):
        return worked, False
    reply = undoing()
    # In a sector, an act may end the season or give a garrison an entry, which no undoing reverses.
    if s.campaign.format == "operation":
        # The chapter that an act led to stays behind, called off, with its enemy's entry.
        if reply.ok:
            assert all(
                s.facts()[name] == s.before[name] for name in ("cached", "balances", "results")
            )
    elif s.campaign.format != "sector":
        assert reply.ok, reply.text
        assert s.facts() == s.before
    return True, True


def play_out(s):
    if s.campaign.finished:
        acts.finish(s)
    for game in s.campaign.fixtures.filter(knockout=True, state=State.CANCELLED):
        acts.reopening(s, game)()
    run_tasks()
    acts.settle_all(s)
    while (bracket := fold_bracket(s.campaign)) and not bracket.is_over:
        assert acts.start_round(s).reply.status_code == 201
        acts.settle_all(s)


class AnySeason(RuleBasedStateMachine):
    """Each example goes on from the same opening, and is rolled back at its end."""

    def __init__(self, opening, tally):
        super().__init__()
        self.season, self.tally, self.checked = Season(opening.cast, opening.pk), tally, None
        self.season.dice, self.cleanup = Random(0), ExitStack()
        self.cleanup.enter_context(seeded_secrets("example"))
        self.cleanup.enter_context(transaction.atomic())
        self.cleanup.callback(transaction.set_rollback, True)

    @rule(act=st.sampled_from([None, *acts.ACTS]), luck=st.integers(0, 2**16))
    def step(self, act, luck):
        if act is None:
            return
        s = self.season
        s.dice = Random(f"{luck}/{s.statuses.total()}")
        with suppress(NothingToDo):
            worked, undone = take(s, act, undo=s.chance(0.9 if act is acts.finish else 0.3))
            self.tally.update({act.__name__: worked, "undone": undone})

    @invariant()
    def all_is_true(self):
        if self.checked != (requests := self.season.statuses.total()):
            truths.each_state_agrees_with_its_result_match_and_ticks(self.season)
            truths.the_standings_are_a_fresh_fold(self.season)
            truths.each_surcharge_is_paid(self.season)
            self.checked = requests

    def teardown(self):
        with self.cleanup:
            if sys.exception() is None and self.season.statuses:
                play_out(self.season)
                self.all_is_true()
                connection.check_constraints()


def opening(terms, tally):
    """Play some first games and try a few undoings, so that each example has something to undo."""
    s = open_season(Cast(), **terms)
    s.dice = Random(0)
    if s.campaign.format_rules.has_rounds:
        acts.start_round(s)
    while not s.campaign.fixtures.exists():
        acts.arrange(s)
    acts.settle_all(s, only=list(s.campaign.fixtures.all()))
    measure(1.4)
    for _ in range(20):
        with suppress(NothingToDo):
            tally["purchase"] += take(s, acts.purchase, undo=True)[0]
            break
    for act in (acts.enter_a_late_guest, acts.claim):
        worked, undone = take(s, act, undo=True)
        tally.update({act.__name__: worked, "undone": undone})
    while not s.campaign.fixtures.filter(state=State.OPEN).exists():
        with suppress(NothingToDo):
            acts.arrange(s)
    return s


@pytest.mark.django_db
@pytest.mark.parametrize("name", FORMATS)
def test_after_any_acts_and_undoings_all_is_a_fresh_fold_and_can_be_played_out(name):
    tally = Counter()
    with seeded_secrets("opening"):
        begun = opening(FORMATS[name], tally)

    @seed(name + os.environ.get("SEASON_SEED", ""))
    def machine():
        return AnySeason(begun, tally)

    run_state_machine_as_test(machine, settings=RUN)
    assert tally["undone"] >= 2
    assert len(+tally) >= 8
    assert tally["purchase"]
