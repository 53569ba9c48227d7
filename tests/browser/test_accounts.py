from playwright.sync_api import expect

from fleet.accounts.models import User, user_with_token
from fleet.collection.fleets.models import Fleet
from tests.browser.conftest import PHONE
from tests.conftest import PASSWORD

NEW = "a-different-phrase"


def press(page, name):
    page.get_by_role("button", name=name).click()
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_an_account_from_sign_up_to_deletion_on_a_phone(open_page):
    page = open_page(viewport=PHONE)
    page.goto("/accounts/signup/")
    page.get_by_label("Username").fill("starling")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    press(page, "Sign up")

    page.goto("/accounts/")
    page.get_by_text("API tokens").click()
    page.get_by_label("What is it for?").fill("Club bot")
    press(page, "Make a token")
    secret = page.get_by_label("Your new token").input_value()
    assert user_with_token(secret).username == "starling"
    press(page, "Revoke Club bot")
    expect(page.get_by_text("The token is revoked.")).to_be_visible()
    assert user_with_token(secret) is None

    page.get_by_role("link", name="Change password").click()
    page.get_by_label("Current password").fill(PASSWORD)
    page.get_by_label("New password").first.fill(NEW)
    page.get_by_label("New password (again)").fill(NEW)
    press(page, "Change password")
    press(page, "Sign out")

    page.goto("/accounts/delete/")
    page.get_by_label("Username").fill("Starling")
    page.get_by_label("Password").fill(NEW)
    press(page, "Sign in")
    page.get_by_label("Your password").fill(NEW)
    press(page, "Delete my account for good")
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()
    assert not User.objects.exists()


def test_an_administrator_hides_a_fleet_under_the_content_policy(open_page, fleet):
    Fleet.objects.filter(pk=fleet.pk).update(visibility="public")
    page = open_page(User.objects.create_superuser("boss"))
    page.goto("/admin/lists/fleet/?q=owner")
    page.get_by_label("Select all objects on this page").check()
    page.get_by_label("Action:").select_option("hide")
    page.locator(".actions button").click()  # Its label differs between releases of Django.
    expect(page.get_by_text("Hidden: 1.")).to_be_visible()
    for form in (f"accounts/user/{fleet.owner_id}/change", "accounts/invitation/add"):
        page.goto(f"/admin/{form}/")
    assert open_page().goto(fleet.get_absolute_url()).status == 404
