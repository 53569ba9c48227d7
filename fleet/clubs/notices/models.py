from django.db import models
from django.urls import reverse
from django.utils import timezone

from fleet.accounts.models import User
from fleet.clubs.revisions import Revised


class Kind(models.TextChoices):
    """A new kind needs only its line here, which the choices of mail then offer."""

    CHALLENGE = "challenge", "Someone challenges or attacks you"
    PAIRING = "pairing", "You are paired"
    TURN = "turn", "It is your turn in a battle"
    CONFIRM = "confirm", "A result needs confirming"
    DISPUTE = "dispute", "A result is disputed"
    DEADLINE = "deadline", "A deadline is near"
    SURCHARGE = "surcharge", "Your fleet pays a surcharge"
    COMMENT = "comment", "Someone comments"
    NIGHT = "night", "A club night is near, or changes"
    SEASON = "season", "You are invited to a new season"
    EDITION = "edition", "A faction that you fly has a new edition"
    CHANNEL = "channel", "Your club’s channel stops working"


EMBLEMS: dict[str, str] = {
    Kind.CHALLENGE: "bolt",
    Kind.PAIRING: "chevron",
    Kind.TURN: "wing",
    Kind.DISPUTE: "flame",
    Kind.COMMENT: "ring",
    Kind.NIGHT: "moon",
    Kind.SEASON: "crown",
}


class Pace(models.TextChoices):
    NEVER = "never", "No mail"
    AT_ONCE = "at_once", "At once"
    DAILY = "daily", "Daily"


class Notice(models.Model):
    # The database does not check these two, so that an act never waits for, or fails on,
    # the deletion of an account that it only informs.
    user = models.ForeignKey(
        User, models.CASCADE, related_name="notices", db_constraint=False, db_index=False
    )
    mentions = models.ForeignKey(
        User, models.CASCADE, null=True, related_name="+", db_constraint=False
    )
    """The text names at most one other user, and goes with their account."""
    kind = models.CharField(max_length=12)
    text = models.TextField()
    url = models.CharField(max_length=200)
    subject = models.CharField(max_length=12, db_index=True)
    """The id of what it is about. Dealing with that clears it."""
    scope = models.CharField(max_length=12, blank=True, db_index=True)
    """The id of the campaign, club or faction that its user must be able to see."""
    created = models.DateTimeField(default=timezone.now)
    read = models.BooleanField(default=False)
    mail_at = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        ordering = ["-created", "-pk"]
        indexes = [models.Index(fields=["user", "read"])]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        """This address marks it as read, and leads on to its `url`."""
        return reverse("notices:open", args=[self.pk])

    @property
    def emblem(self) -> str:
        return EMBLEMS.get(self.kind, "star")


class MailChoice(Revised):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    paces = models.JSONField("pace, by kind of notice", default=dict)

    class Meta:
        verbose_name = "choice of mail"

    def __str__(self) -> str:
        return f"The mail of {self.user}"

    def pace_of(self, kind: str) -> str:
        return str(self.paces.get(kind, Pace.NEVER))
