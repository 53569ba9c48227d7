"""A battle in a few sentences: how it went, where it turned, and who flew best.

It is made from the report's events alone, so a report of any age or game has one.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile

from battles.engine.core.fleet import OPPONENT, SIDES, Side
from battles.engine.core.missions.referee import ON_POINTS
from battles.engine.core.report import Report, ShipRecord
from battles.engine.core.story import Beat, Story, fleet_name, why_it_ended

MOMENTS = 3
TURN = "The turning point"
CRIPPLED = 0.5
"""The share of its points that a ship still counts for with every damage box ticked."""
CLEAR_LEAD = 0.1
"""A gap in strength that a reader would call being ahead."""
MISSION_WORTH = 0.75
"""A deed for the mission counts for this much of an average kill, in choosing the best pilot."""

Strength = dict[Side, float]
"""The share of each side's points that is not destroyed, less its damage."""


@dataclass(frozen=True)
class Moment:
    title: str
    place: int
    """The index of this moment among the story's beats."""
    round: int
    text: str


@dataclass(frozen=True)
class Summary:
    verdict: str
    account: str
    why: str
    """One sentence that says what ended the battle."""
    best: ShipRecord | None
    citation: str
    """What the best pilot did, starting with their name."""
    moments: list[Moment]
    strength: list[Strength]
    """The sides' strength at the start, and at the end of each round."""


def summarise(report: Report, story: Story) -> Summary:
    desk = _Correspondent(report, story)
    winner, turn, best = report.outcome.winner, desk.turning_point(), desk.best_pilot()
    return Summary(
        verdict=f"{desk.fleets[winner]} wins" if winner else "A draw",
        account=" ".join(desk.account()),
        why=desk.why(),
        best=best,
        citation=desk.citation(best) if best else "",
        moments=desk.moments(turn),
        strength=desk.strength_by_round(),
    )


def _strengths(report: Report, beats: tuple[Beat, ...]) -> Iterator[Strength]:
    """Before the first beat, and after each."""
    ships = {ship.id: ship for ship in report.ships}
    weights = {ship.id: max(1, ship.points) for ship in report.ships}
    totals = {side: sum(weights[s.id] for s in report.ships if s.side == side) for side in SIDES}
    worth = dict.fromkeys(ships, 1.0)
    strength: Strength = {"a": 1.0, "b": 1.0}
    yield strength
    for beat in beats:
        for ship, now in _changes_in_worth(beat):
            side = ships[ship].side
            change = (now - worth[ship]) * weights[ship] / totals[side]
            worth[ship], strength = now, {**strength, side: max(0, strength[side] + change)}
        yield strength


def _changes_in_worth(beat: Beat) -> Iterator[tuple[str, float]]:
    for ship, gauges in beat.gauges.items():
        harm = sum(gauge.value for gauge in gauges) / (sum(gauge.most for gauge in gauges) or 1)
        yield ship, 1 - (1 - CRIPPLED) * min(1, harm)
    if beat.leaves == "destroyed":
        yield beat.ship, 0


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"


def _series(words: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), words[-1])))


class _Correspondent:
    """Reads a story as a contest of strength. A beat is known by its place in the story."""

    def __init__(self, report: Report, story: Story) -> None:
        self.report, self.beats = report, story.beats
        self.fleets = {side: fleet_name(report, side) for side in SIDES}
        self.winner = report.outcome.winner
        self.ships = {ship.id: ship for ship in report.ships}
        self.names = {ship: profile.name for ship, profile in story.profiles.items()}
        self.strengths = list(_strengths(report, story.beats))
        self.kills = [n for n, beat in enumerate(self.beats) if beat.leaves == "destroyed"]
        self.deeds = [n for n, beat in enumerate(self.beats) if beat.mission]
        self.hits = Counter(
            beat.ship
            for beat in self.beats
            if beat.shot and beat.shot.hit and beat.shot.style != "scan"
        )
        self.killers = {e["ship"]: e["by"] for e in report.events if e["type"] == "destroyed"}
        gaps = [strength["a"] - strength["b"] for strength in self.strengths]
        self.leads = {"a": gaps[1:], "b": [-gap for gap in gaps[1:]]}
        """How far ahead each side is after each beat."""
        self.swings = [abs(after - before) for before, after in pairwise(gaps)]
        self.blows = [n for n, swing in enumerate(self.swings) if swing > 0]
        self.last_without_lead = {
            side: max([n for n, lead in enumerate(self.leads[side]) if lead <= 0], default=-1)
            for side in SIDES
        }

    def side_of(self, place: int) -> Side:
        return self.ships[self.beats[place].ship].side

    def swing(self, place: int) -> float:
        return self.swings[place]

    def strength_by_round(self) -> list[Strength]:
        ends = {beat.round: self.strengths[place] for place, beat in enumerate(self.beats, 1)}
        rounds = [self.strengths[0]]
        for number in range(1, self.report.outcome.rounds + 1):
            rounds.append(ends.get(number, rounds[-1]))
        return rounds

    def why(self) -> str:
        if not (quitter := self.report.resigned):
            return why_it_ended(self.report, self.winner, self.report.outcome.reason)
        rounds = self.report.outcome.rounds
        when = f"in round {rounds}" if rounds else "before the first round"
        return f"{self.fleets[quitter]} resigned {when}."

    def account(self) -> Iterator[str]:
        if self.winner and not self.report.resigned:
            yield self.course(self.winner)
        yield self.why()
        if self.kills:
            beat, loser = self.beats[self.kills[0]], self.fleets[self.side_of(self.kills[0])]
            yield f"The first loss was {self.names[beat.ship]} of {loser}, in round {beat.round}."
        else:
            yield "No ship was destroyed."

    def course(self, winner: Side) -> str:
        leads = self.leads[winner]
        if leads[-1] < 0:
            how = "took the worse of the fighting, yet won"
        elif min(leads) < -CLEAR_LEAD:
            worst = self.beats[leads.index(min(leads))]
            how = f"was behind in round {worst.round}, and came back to win"
        elif leads[-1] < CLEAR_LEAD:
            how = "won an even fight"
        else:
            ahead = self.beats[self.last_without_lead[winner] + 1].round
            early = ahead < self.report.outcome.rounds
            how = f"had the upper hand from round {ahead}, and won" if early else "won at a stroke"
        return f"It {how} in round {self.report.outcome.rounds}."

    def turning_point(self) -> int | None:
        """Find the winner's lasting lead on points, its last deed, or else its telling blow."""
        blows = self.kills or self.blows
        if not (winner := self.winner):
            return max(blows, key=self.swing, default=None)
        if (place := self.lasting_score(winner)) is not None:
            return place
        if deeds := [place for place in self.deeds if self.side_of(place) == winner]:
            return deeds[-1]
        struck = [place for place in blows if self.side_of(place) != winner]
        lasting = (place for place in struck if self.leads_from(winner, place))
        return next(lasting, max(struck, key=self.swing, default=None))

    def lasting_score(self, winner: Side) -> int | None:
        """In a mission that is won on points, find the score that put the winner ahead for good."""
        if self.report.events[-1].get("how") != ON_POINTS:
            return None
        scorings = [(place, beat.scores) for place, beat in enumerate(self.beats) if beat.scores]
        ahead = takewhile(lambda s: s[1][winner] > s[1][OPPONENT[winner]], reversed(scorings))
        return min((place for place, _ in ahead), default=None)

    def leads_from(self, side: Side, place: int) -> bool:
        return place > self.last_without_lead[side]

    def moment(self, title: str, place: int) -> Moment:
        beat, winner = self.beats[place], self.winner
        sequel = ""
        if winner and title == TURN:
            by_a_blow = not (beat.mission or beat.scores) and self.leads_from(winner, place)
            if by_a_blow or place == self.lasting_score(winner):
                sequel = f" {self.fleets[winner]} leads from here on."
        return Moment(title, place, beat.round, beat.text + sequel)

    def victims(self, ship: ShipRecord) -> list[str]:
        return [victim for victim, killer in self.killers.items() if killer == ship.id]

    def deeds_of(self, ship: ShipRecord) -> int:
        return sum(self.beats[place].ship == ship.id for place in self.deeds)

    def best_pilot(self) -> ShipRecord | None:
        """Whoever destroyed the most points and did most for the mission. Hits break a tie."""
        average = sum(ship.points for ship in self.report.ships) / len(self.ships)

        def merit(ship: ShipRecord) -> tuple[float, int]:
            destroyed = sum(self.ships[victim].points for victim in self.victims(ship))
            return destroyed + MISSION_WORTH * average * self.deeds_of(ship), self.hits[ship.id]

        best = max(self.report.ships, key=merit)
        return best if any(merit(best)) else None

    def citation(self, ship: ShipRecord) -> str:
        deeds = []
        if victims := [self.names[victim] for victim in self.victims(ship)]:
            whom = _series(victims) if len(victims) < 4 else _count(len(victims), "ship")
            deeds.append(f"destroyed {whom}")
        if self.deeds_of(ship):
            deeds.append("carried out the mission")
        if hits := self.hits[ship.id]:
            deeds.append(f"hit with {_count(hits, 'attack')}")
        told = ", and ".join(filter(None, (", ".join(deeds[:-1]), deeds[-1])))
        end = ", before being lost" if ship.fate == "destroyed" else ""
        return f"{self.names[ship.id]} ({ship.design}) {told}{end}."

    def moments(self, turn: int | None) -> list[Moment]:
        """The turning point and the best of the rest, in the order in which they happened."""
        blows = sorted(self.blows, key=self.swing, reverse=True)
        wanted = (
            (TURN, [] if turn is None else [turn]),
            ("First blood", self.kills[:1]),
            ("The last kill", self.kills[-1:]),
            ("The mission", self.deeds),
            ("A kill", [place for place in blows if place in self.kills]),
            ("A telling hit", blows),
            ("The end", [len(self.beats) - 1]),
            ("On the way", [n for n, beat in enumerate(self.beats) if beat.major or beat.path]),
        )
        titles: dict[int, str] = {}
        for title, places in wanted:
            for place in places:
                titles.setdefault(place, title)
        return [self.moment(titles[place], place) for place in sorted(list(titles)[:MOMENTS])]


def highlights(story: Story, summary: Summary) -> list[int]:
    """The beats worth watching, by place: each kill or deed with its build-up, and the end."""
    beats = story.beats
    peaks = {n for n, beat in enumerate(beats) if beat.leaves == "destroyed" or beat.mission}
    places = {len(beats) - 1}
    for peak in peaks | {moment.place for moment in summary.moments}:
        places |= {peak, *_build_up(beats, peak)}
    return sorted(places)


def _build_up(beats: tuple[Beat, ...], peak: int) -> Iterator[int]:
    """The shot that caused a beat, if any, and the move that its ship made in that round."""
    actor = beats[peak].ship
    for place in range(peak - 1, -1, -1):
        beat = beats[place]
        if beat.round != beats[peak].round:
            return
        if beat.shot and beat.shot.hit and beat.shot.target == actor == beats[peak].ship:
            actor = beat.ship
            yield place
        elif beat.path and beat.ship == actor:
            yield place
            return
