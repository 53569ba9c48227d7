"""Starting a study of any kind, within the user's limits."""

import hashlib

import msgspec
from django.db import transaction
from django.utils import timezone

from battles.engine.core.errors import BadInput
from battles.engine.core.ruleset import RuleSet
from battles.ownership import hold_account
from fleet.accounts.models import User
from fleet.play.lab import measurements
from fleet.play.lab.checks import PriceCheck
from fleet.play.lab.models import Method, Status, Study
from fleet.play.lab.questions import Question
from fleet.play.lab.tasks import add_answer, open_lanes

MAX_RUNNING = 3
MAX_KEPT = 100


def _digest(rules: RuleSet, question: object) -> str:
    asked = msgspec.json.encode((rules.key, rules.version, question), order="sorted")
    return hashlib.sha256(asked).hexdigest()


def find_study(user: User, rules: RuleSet, question: Question) -> Study | None:
    return Study.objects.owned_by(user).filter(digest=_digest(rules, question)).first()


def require_room(user: User) -> None:
    if Study.objects.owned_by(user).filter(status=Status.RUNNING).count() >= MAX_RUNNING:
        raise BadInput(
            f"You already have {MAX_RUNNING} studies running in the lab, which is the limit. "
            "Wait for one to finish, or cancel it."
        )


@transaction.atomic
def start_study(
    user: User, rules: RuleSet, method: Method, title: str, question: Question
) -> Study:
    # Holding the account makes its simultaneous requests take turns at the limit.
    hold_account(user.pk)
    studies, digest = Study.objects.owned_by(user), _digest(rules, question)
    if same := studies.filter(digest=digest, status__in=(Status.RUNNING, Status.DONE)).first():
        # Asking again makes it the latest, which is the one that a faction's page shows.
        studies.filter(pk=same.pk, status=Status.DONE).update(advanced=timezone.now())
        return same
    require_room(user)
    old = studies.exclude(status=Status.RUNNING).values_list("pk", flat=True)[MAX_KEPT - 1 :]
    studies.filter(pk__in=list(old)).delete()
    study = Study.objects.create(
        owner=user,
        game=rules.key,
        rules_version=rules.version,
        method=method,
        title=title,
        asked=msgspec.json.decode(msgspec.json.encode(question)),
        digest=digest,
        parts=question.parts,
    )
    subject = question.subject(rules) if isinstance(question, PriceCheck) else None
    if subject and (row := measurements.find(rules, subject)):
        add_answer(study, rules, list(row.results.by_number), row.results)
    open_lanes(study)
    return study
