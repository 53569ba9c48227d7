"""A night as one member sees it: who is coming, and which of their games could be played there."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import Q

from fleet.campaigns.display.names import with_names
from fleet.campaigns.models import Entry, Fixture
from fleet.clubs.members.models import Member
from fleet.clubs.models import Night, Reply

MOST_GAMES = 20


@dataclass(frozen=True)
class Game:
    fixture: Fixture
    opponent: Entry
    coming: str
    """The opponent's answer for the night, if they have given one."""
    is_due_sooner: bool


class Attendance:
    def __init__(self, member: Member, night: Night | None) -> None:
        self.member, self.night = member, night

    @cached_property
    def replies(self) -> list[Reply]:
        if self.night is None:
            return []
        replies = self.night.replies.select_related("member__user")
        return list(replies.only("night", "coming", "games", "member__user__username"))

    @property
    def own(self) -> Reply | None:
        return next((reply for reply in self.replies if reply.member_id == self.member.pk), None)

    def _saying(self, coming: str) -> list[Reply]:
        return [reply for reply in self.replies if reply.coming == coming]

    @property
    def coming(self) -> list[Reply]:
        return self._saying(Reply.Coming.YES)

    @property
    def maybe(self) -> list[Reply]:
        return self._saying(Reply.Coming.MAYBE)

    @property
    def absent(self) -> list[Reply]:
        return self._saying(Reply.Coming.NO)

    @cached_property
    def games(self) -> list[Game]:
        """Their open fixtures in the club's campaigns. Those whose opponent is coming are first."""
        user = self.member.user_id
        own = Entry.objects.filter(user=user, campaign__club=self.member.club_id)
        fixtures = Fixture.objects.filter(
            Q(a__in=own) | Q(b__in=own), state__in=(Fixture.State.OPEN, Fixture.State.AT_TABLE)
        )
        answers: dict[int | None, str] = {r.member.user_id: r.coming for r in self.replies}
        games = []
        for fixture in with_names(fixtures.select_related("campaign"), "a", "b")[:MOST_GAMES]:
            if opponent := fixture.b if fixture.a.user_id == user else fixture.a:
                answer = answers.get(opponent.user_id, "")
                games.append(Game(fixture, opponent, answer, self._is_due_sooner(fixture)))
        return sorted(games, key=lambda game: game.coming != Reply.Coming.YES)

    def _is_due_sooner(self, fixture: Fixture) -> bool:
        return bool(self.night and fixture.deadline and fixture.deadline < self.night.starts)
