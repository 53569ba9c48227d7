"""A faction's page, as one tab of a browser has it open."""

import json

from bs4 import BeautifulSoup
from django.urls import reverse

from tests.fleet.site.test_forms import filled_in

HTMX = {"HX-Request": "true"}


class Tab:
    """One form that saves itself. Each edit sends all of it, with the revision last answered."""

    def __init__(self, client, faction_id, part, editor=None, item=""):
        page = client.get(reverse("workshop:part", args=[faction_id, part]), {"item": item})
        form = BeautifulSoup(page.text, "html.parser").select_one(
            f"#editor-{editor}" if editor else "form.editor"
        )
        self.client, self.address, self.values = client, form["hx-post"], filled_in(form)
        self.revision_name = form.select_one(".status")["data-revision-name"]
        self.revision = form.select_one("[data-revision]")["data-revision"]

    def edit(self, **changes):
        """Return the words that say what became of the edit."""
        self.values |= changes
        sent = self.values | {self.revision_name: self.revision}
        self.reply = self.client.post(self.address, sent, headers=HTMX)
        self.status = BeautifulSoup(self.reply.text, "html.parser").select_one("[data-revision]")
        self.revision = self.status["data-revision"]
        return " ".join(self.status.text.split())


def act(client, route, faction_id, **data):
    """Post an act, and return the address of the part that it leads to, or else its refusal."""
    reply = client.post(reverse(f"workshop:{route}", args=[faction_id]), data, headers=HTMX)
    if reply.status_code != 204:
        return reply.text
    return json.loads(reply["HX-Trigger"])["visit"]["address"]
