"""Mail to a player. It is sent from the task queue, and tried again if the server is busy."""

import smtplib
import ssl
from datetime import timedelta

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone

from battles.background import task
from fleet.accounts.models import User

RETRY_WAITS = [timedelta(minutes=minutes) for minutes in (1, 5, 30, 120, 480)]


def whole_link(path: str) -> str:
    """Turn a page's path into an address that can be opened from outside the site."""
    return f"{settings.LINK_ORIGIN}{path}"


def send_later(*, user: User, subject: str, body: str, unsubscribe: str = "") -> None:
    """Queue a mail in the caller's transaction, if the site sends mail and they have an address."""
    if settings.SENDS_MAIL and user.email:
        subject = " ".join(subject.split())
        deliver.enqueue(user=user.pk, subject=subject, body=body, unsubscribe=unsubscribe)


@task()
def deliver(*, user: int, subject: str, body: str, unsubscribe: str = "", retries: int = 0) -> None:
    """Send to the address that the player has now. A lasting failure fails the task."""
    if not (player := User.objects.filter(pk=user, is_active=True).exclude(email="").first()):
        return
    headers = {}
    if unsubscribe:
        headers["List-Unsubscribe"] = f"<{unsubscribe}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    try:
        EmailMessage(subject, body, to=[player.email], headers=headers).send()
    except OSError as error:
        if retries == len(RETRY_WAITS) or not _is_temporary(error):
            raise
        later = deliver.using(run_after=timezone.now() + RETRY_WAITS[retries])
        later.enqueue(
            user=user, subject=subject, body=body, unsubscribe=unsubscribe, retries=retries + 1
        )


def _is_temporary(error: OSError) -> bool:
    """A reply in the 400s means "try later", and so does a server that cannot be reached."""
    match error:
        case smtplib.SMTPRecipientsRefused():
            return all(code // 100 == 4 for code, _ in error.recipients.values())
        case smtplib.SMTPResponseException():
            return error.smtp_code // 100 == 4
    return not isinstance(error, smtplib.SMTPNotSupportedError | ssl.SSLCertVerificationError)
