"""Password resets through a real mail server on loopback, set up as a host would set it up."""

import re
import runpy
import socket
import ssl
from contextlib import ExitStack
from email import message_from_bytes, policy
from urllib.parse import quote

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.contrib.auth import authenticate

from fleet.accounts.services import set_email
from tests.fleet.hosting.rig import free_port

# aiosmtpd cannot tell that smtps is secure already, and uses a name that it has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")

SECRET, NEW_PASSWORD = "p@ss/word:1", "four-amber-lights"
LOGIN = f"club%40example.org:{quote(SECRET, safe='')}"


class Mailbox(list):
    async def handle_DATA(self, server, session, envelope):
        assert server.transport.get_extra_info("ssl_object")
        assert session.authenticated
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


def check_login(server, session, envelope, mechanism, given):
    right = (given.login, given.password) == (b"club@example.org", SECRET.encode())
    return AuthResult(success=right, handled=False)


@pytest.fixture
def authority(tmp_path, monkeypatch):
    """One that this process trusts."""
    (authority := trustme.CA()).cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    return authority


@pytest.fixture
def serve_mail():
    """`serve_mail(scheme, certificate)` gives the server's port and what it receives."""
    with ExitStack() as servers:

        def serve(scheme, certificate):
            options = {}
            if certificate:
                certificate.configure_cert(tls := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER))
                options = {"ssl_context" if scheme == "smtps" else "tls_context": tls}
            server = Controller(
                mailbox := Mailbox(),
                "127.0.0.1",
                free_port(),
                server_hostname="localhost",
                authenticator=check_login,
                auth_require_tls=bool(certificate) and scheme == "smtp",
                **options,
            )
            server.start()
            servers.callback(server.stop)
            return server.port, mailbox

        yield serve


@pytest.fixture
def ask_for_reset(owner, visit, settings, monkeypatch):
    set_email(user=owner, email="owner@example.org")

    def ask(address, sender="", timeout=10):
        monkeypatch.setenv("READYROOM_MAIL", address)
        monkeypatch.setenv("READYROOM_MAIL_FROM", sender)
        for name, value in runpy.run_path(str(settings.ASSETS / "fleet/site/settings.py")).items():
            if name.isupper() and "MAIL" in name:
                setattr(settings, name, value)
        if mailers := getattr(settings, "MAILERS", None):
            options = mailers["default"]["OPTIONS"]
            options["timeout"] = min(options["timeout"], timeout)
        else:
            settings.EMAIL_TIMEOUT = min(settings.EMAIL_TIMEOUT, timeout)
        return visit().post("/accounts/password/reset/", {"email": "owner@example.org"})

    return ask


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
def test_the_mailed_link_changes_the_password(
    scheme, authority, serve_mail, ask_for_reset, visit, owner, rf
):
    port, mailbox = serve_mail(scheme, authority.issue_cert("127.0.0.1"))
    sender = "Café Club <club@example.org>"
    assert ask_for_reset(f"{scheme}://{LOGIN}@127.0.0.1:{port}", sender).status_code == 302
    [mail] = mailbox
    assert (mail["From"], mail["To"]) == (sender, "owner@example.org")
    client = visit()
    form = client.get(re.search(r"http://\S+", mail.get_content())[0]).url
    client.post(form, {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD})
    assert authenticate(rf.get("/"), username="owner", password=NEW_PASSWORD) == owner


@pytest.fixture
def fails_with(caplog):
    def check(reply, cause):
        assert (reply.status_code, "could not be sent" in reply.text) == (503, True)
        [told] = (message for message in caplog.messages if "READYROOM_MAIL" in message)
        assert cause in told
        assert SECRET not in caplog.text

    return check


@pytest.mark.parametrize("scheme", ["smtp", "smtps"])
@pytest.mark.parametrize("fault", ["unknown authority", "another host"])
def test_a_bad_certificate_gets_no_mail_and_the_host_is_told(
    scheme, fault, authority, serve_mail, ask_for_reset, fails_with
):
    issuer, name = (
        (authority, "mail.test") if fault == "another host" else (trustme.CA(), "127.0.0.1")
    )
    port, mailbox = serve_mail(scheme, issuer.issue_cert(name))
    fails_with(ask_for_reset(f"{scheme}://{LOGIN}@127.0.0.1:{port}"), "certificate verify failed")
    assert mailbox == []


def test_a_login_is_never_sent_in_the_clear(serve_mail, ask_for_reset, fails_with):
    port, _ = serve_mail("smtp", None)
    fails_with(ask_for_reset(f"smtp://{LOGIN}@127.0.0.1:{port}"), "STARTTLS")


@pytest.mark.parametrize(
    ("login", "sender", "cause"),
    [
        ("club:wrong", "", "credentials invalid"),
        ("club:s%C3%A9same", "", "ascii"),
        (LOGIN, "The Club, Ltd <club@example.org>", "Invalid address"),
    ],
)
def test_a_wrong_setting_is_named(
    login, sender, cause, authority, serve_mail, ask_for_reset, fails_with
):
    port, _ = serve_mail("smtp", authority.issue_cert("127.0.0.1"))
    fails_with(ask_for_reset(f"smtp://{login}@127.0.0.1:{port}", sender), cause)


@pytest.mark.parametrize(("listens", "cause"), [(False, "refused"), (True, "timed out")])
def test_a_dead_or_silent_server_is_named(listens, cause, ask_for_reset, fails_with):
    with socket.socket() as server:
        server.bind(("127.0.0.1", 0))
        if listens:
            server.listen()
        port = server.getsockname()[1]
        fails_with(ask_for_reset(f"smtp://{LOGIN}@127.0.0.1:{port}", timeout=0.2), cause)
