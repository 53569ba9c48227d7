"""Walks every form of every page: none acts twice, and none that edits can undo a later edit."""

import re
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup
from django.db import connection, transaction
from django.urls import resolve, reverse

from tests.fleet.site.pages import PAGES

BOOKKEEPING = re.compile(
    r'INTO "?(campaigns_(note|career|standing)|django_\w+|battles_sentform|hosting_\w+)'
)
REPEATABLE = {"account_login", "account_logout", "notices:unsubscribe"}
"""These make nothing, and must work again after Back."""
NOT_EDITS = {
    "campaigns:commit",
    "clubs:plan_night",
    "lab:forecast_new",
    "matches:new",
}
"""These open with several fields filled in, but make something new."""


def forms_of(page):
    """Each form's route, address and input, once for each of its buttons."""
    here = page.request["PATH_INFO"] + "?" + page.request["QUERY_STRING"]
    for form in BeautifulSoup(page.text, "html.parser").select("form[method=post]:not([hx-post])"):
        for button in form.select("button:not([type=button]):not([hx-post]):not([hx-get])"):
            address = urljoin(here, button.get("formaction") or form.get("action") or "")
            pressed = {button["name"]: button.get("value", "")} if button.get("name") else {}
            yield resolve(urlsplit(address).path).view_name, address, form, pressed


def filled_in(form):
    """What a browser would send, once whatever is required and blank has been given."""
    data = {}
    for field in form.select("input[name], textarea[name], select[name]"):
        name, kind = field["name"], field.get("type", field.name)
        if kind == "select":
            option = field.select_one("option[selected]") or field.select_one("option")
            value = option and option.get("value", option.text)
        elif kind in ("checkbox", "radio"):
            is_needed = field.has_attr("required") and not form.select(f'[name="{name}"][checked]')
            value = field.get("value", "on") if field.has_attr("checked") or is_needed else None
        else:
            value = None if kind == "file" else field.get("value", field.text.strip())
            if value == "" and field.has_attr("required"):
                value = {"number": "1", "password": "four-blue-lamps"}.get(kind, "Again")
        if value is not None and not field.has_attr("disabled"):
            data.setdefault(name, []).append(value)
    return data


def is_an_edit(target, form):
    if target in NOT_EDITS:
        return False
    typed = "input[value]:not([type=hidden], [type=radio], [type=checkbox], [readonly])"
    return len(form.select(f"{typed}, option[selected]")) > 1 or form.select("textarea:not(:empty)")


def rows_made(client, address, data):
    made = []

    def watch(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if sql.startswith("INSERT") and not BOOKKEEPING.search(sql):
            made.append(sql.split()[2])
        return result

    with connection.execute_wrapper(watch):
        assert client.post(address, data).status_code < 500
    return made


def test_every_form_acts_once_and_every_edit_knows_what_it_was_opened_on(
    world, visit, owner, organiser
):
    faults, seen = set(), set()
    for role, user in ((None, None), ("owner", owner), ("organiser", organiser)):
        reader = visit(user)
        for line in PAGES[role]:
            route, _, query = line.format(**world).partition(" ?")
            name, *args = route.split()
            page = reader.get(f"{reverse(name, args=args)}?{query}", follow=True)
            for target, address, form, pressed in forms_of(page):
                data = filled_in(form) | pressed
                if "once" not in data and target not in REPEATABLE:
                    faults.add(f"{target}, on {name}, has no token")
                if is_an_edit(target, form) and not form.select("[name$=revision]"):
                    faults.add(f"{target}, on {name}, has no revision")
                if (kind := (target, *data)) not in seen:
                    seen.add(kind)
                    with transaction.atomic():
                        client = visit(user)
                        rows_made(client, address, data)
                        if again := rows_made(client, address, data):
                            faults.add(f"{target}, on {name}, made {again[0]} twice")
                        transaction.set_rollback(True)
    assert not faults, "\n".join(sorted(faults))
