import re
from datetime import timedelta

import pytest
from django.utils import timezone

from fleet.accounts.adapter import Adapter
from fleet.accounts.models import Invitation, User
from tests.conftest import PASSWORD

NEW = "a-different-phrase"


def sign_up(client, name, url="/accounts/signup/", **more):
    return client.post(
        url, {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more}
    )


def signs_in(client, name, password):
    client.post("/accounts/login/", {"login": name, "password": password})
    return client.get("/accounts/").status_code == 200


@pytest.fixture
def mail_server(settings):
    settings.SENDS_MAIL = True


def test_signing_up_needs_no_mail(visit, mailoutbox):
    client = visit()
    assert "email" not in client.get("/accounts/signup/").context["form"].fields
    assert sign_up(client, "Starling").status_code == 302
    assert "Starling" in client.get("/accounts/").text
    assert signs_in(visit(), "starling", PASSWORD)
    assert mailoutbox == []


def test_a_bad_form_keeps_the_name_and_marks_the_field(visit, owner):
    reply = sign_up(visit(), "OWNER", password1="short")
    assert {"username", "password1"} <= set(reply.context["form"].errors)
    assert 'value="OWNER"' in reply.text


def test_a_name_taken_at_the_last_moment_is_a_clear_refusal(visit, owner, monkeypatch):
    monkeypatch.setattr(Adapter, "clean_username", lambda self, name, **kwargs: name)
    reply = sign_up(visit(), "owner")
    assert reply.status_code == 400
    assert "just been taken" in reply.text


def test_a_closed_site_takes_no_one_even_with_an_invitation(visit, settings):
    settings.SIGN_UP = "closed"
    reply = sign_up(visit(), "gatecrasher", Invitation.objects.create().get_absolute_url())
    assert "Sign-up is not open" in reply.text
    assert not User.objects.exists()


def test_an_invitation_admits_as_many_as_it_has_places(visit, settings):
    settings.SIGN_UP = "invite"
    link = Invitation.objects.create(places=2).get_absolute_url()
    lapsed = Invitation.objects.create(expires=timezone.now() - timedelta(seconds=1))
    for url in ("/accounts/signup/", "/accounts/signup/?invitation=%00", lapsed.get_absolute_url()):
        sign_up(visit(), "gatecrasher", url)
    sign_up(visit(), "not a name", link)
    for name in ("first", "second", "third"):
        reply = sign_up(visit(), name, link)
    assert "no longer works" in reply.text
    assert sorted(User.objects.values_list("username", flat=True)) == ["first", "second"]


def test_changing_the_password_ends_other_sessions(visit, owner):
    here, there = visit(owner), visit(owner)
    body = {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
    assert here.post("/accounts/password/change/", body).url == "/accounts/"
    assert [client.get("/accounts/").status_code for client in (here, there)] == [200, 302]
    assert signs_in(visit(), "owner", NEW)


def test_with_no_mail_server_a_reset_says_to_ask_the_host(visit, mailoutbox):
    User.objects.create_user("owner", "owner@example.org")
    reply = visit().post("/accounts/password/reset/", {"email": "owner@example.org"})
    assert "readyroom password" in reply.text
    assert mailoutbox == []


def test_a_mailed_link_resets_the_password_once(visit, mail_server, mailoutbox):
    sign_up(visit(), "owner", email="Owner@example.org")
    client = visit()
    for email in ("nobody@example.org", "owner@example.org"):
        reply = client.post("/accounts/password/reset/", {"email": email}, follow=True)
        assert "Check your mail" in reply.text
    [mail] = mailoutbox
    link = re.search(r"http://\S+", mail.body)[0]
    client.post(client.get(link).url, {"password1": NEW, "password2": NEW})
    assert signs_in(visit(), "owner", NEW)
    assert "has been used" in visit().get(link, follow=True).text


def test_resets_follow_a_changed_address(visit, mail_server, mailoutbox):
    sign_up(client := visit(), "owner", email="old@example.org")
    client.post("/accounts/email/", {"email": "thief@example.org", "password": "wrong"})
    client.post("/accounts/email/", {"email": "New@example.org", "password": PASSWORD})
    for name in ("old", "thief", "new"):
        visit().post("/accounts/password/reset/", {"email": f"{name}@example.org"})
    assert [mail.to for mail in mailoutbox] == [["new@example.org"]]


def test_a_dead_mail_server_is_a_clear_error(visit, mail_server, monkeypatch):
    def refuse(*args):
        raise ConnectionRefusedError

    User.objects.create_user("owner", "owner@example.org")
    monkeypatch.setattr(Adapter, "send_mail", refuse)
    reply = visit().post("/accounts/password/reset/", {"email": "owner@example.org"})
    assert reply.status_code == 503
    assert "could not be sent" in reply.text


def test_signing_up_does_not_reveal_who_has_an_account(visit, mail_server, mailoutbox):
    for name in ("first", "second"):
        assert sign_up(client := visit(), name, email="shared@example.org").status_code == 302
        assert name in client.get("/accounts/").text
    visit().post("/accounts/password/reset/", {"email": "shared@example.org"})
    assert {re.search(r"password of (\w+)", m.body)[1] for m in mailoutbox} == {"first", "second"}


def test_a_session_cookie_with_a_nul_is_signed_out(visit):
    reply = visit().get("/accounts/", headers={"Cookie": r'sessionid="abcdefgh\000ijkl"'})
    assert reply.url.startswith("/accounts/login/")
