"""Sending one mail, and deciding whether a failure is worth another try."""

import smtplib
import ssl
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage

LONGEST_LINE = 998
RETRY_WAITS = [timedelta(minutes=minutes) for minutes in (1, 5, 30, 120, 480)]


def whole_link(path: str) -> str:
    """Turn a page's path into an address that can be opened from outside the site."""
    return f"{settings.LINK_ORIGIN}{path}"


class _Mail(EmailMessage):
    def message(self, **options: Any) -> Any:
        """Python would encode a long address to fold it, and mail programs then skip it."""
        message = super().message(**options)
        message.policy = message.policy.clone(max_line_length=LONGEST_LINE)
        return message


def send(*, to: str, subject: str, body: str, unsubscribe: str) -> None:
    """Mail programs offer a button of their own, which posts to the `unsubscribe` address."""
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    _Mail(" ".join(subject.split()), body, to=[to], headers=headers).send()


def wait_after(error: OSError, retries: int) -> timedelta | None:
    """Say how long to wait before sending again, or None if it is no use."""
    return RETRY_WAITS[retries] if retries < len(RETRY_WAITS) and _is_temporary(error) else None


def _is_temporary(error: OSError) -> bool:
    """A reply in the 400s means "try later", and so does a server that cannot be reached."""
    match error:
        case smtplib.SMTPRecipientsRefused():
            return all(code // 100 == 4 for code, _ in error.recipients.values())
        case smtplib.SMTPResponseException():
            return error.smtp_code // 100 == 4
    return not isinstance(error, smtplib.SMTPNotSupportedError | ssl.SSLCertVerificationError)
