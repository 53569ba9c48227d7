"""Players who write to a real site, and can say afterwards what it lost or did twice."""

import json
import re

from tests.fleet.exchange.archives import SHIPS, big_archive
from tests.fleet.hosting.rig import created, stock_fleet


class Flyer:
    """Plays matches against the computer, by its hints."""

    def __init__(self, site, api):
        self.site, self.api, self.match, self.answers = site, api, None, {}
        self.fleet = created(api.post("fleets/import/", json=stock_fleet(name="Flown")))["id"]

    def answer(self):
        if not self.match or self.api.get(f"matches/{self.match}/").json().get("battle"):
            order = {"a": self.fleet, "b": self.fleet, "opponent": "computer"}
            self.match = created(self.api.post("matches/", json=order))["id"]
        hint = self.api.get(f"matches/{self.match}/hint/")
        assert hint.status_code == 200, hint.text
        reply = self.api.post(f"matches/{self.match}/answers/", json=(move := hint.json()))
        assert reply.status_code == 200, reply.text
        self.answers[self.match, move["number"]] = move["answer"]

    def lost(self):
        rows = self.site.query("SELECT match_id, number, value FROM matches_answer")
        stored = {(match, number): json.loads(value) for match, number, value in rows}
        return sum(stored.get(key, "lost") != answer for key, answer in self.answers.items())

    def broken(self):
        """Matches that can no longer be replayed."""
        matches = {match for match, _ in self.answers}
        return sum(self.api.get(f"matches/{match}/").status_code != 200 for match in matches)


class Mover:
    """Imports archives through the account page, each of so many designs, pilots and fleets."""

    def __init__(self, site, session, size):
        self.site, self.size, self.names = site, size, []
        self.client = site.client(cookies={"sessionid": session})

    def start(self):
        name = f"Moved {len(self.names)}"
        page = self.client.get("/exchange/account/").text
        form = dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', page))
        files = {"file": ("mine.zip", big_archive(self.size, self.size, self.size, name))}
        reply = self.client.post("/exchange/account/", data=form, files=files)
        assert reply.status_code == 302, reply.text
        self.names.append(name)

    def running(self):
        return self.client.get("/exchange/account/imports/").text.count("<progress")

    def arrived(self, name):
        """Its designs, pilots, fleets and seats that a real user has, at one moment."""
        real = (
            f"name LIKE '{name} %' AND owner_id IN (SELECT id FROM accounts_user WHERE is_active)"
        )
        tables = [
            f"{table} WHERE {real}" for table in ("designs_design", "roster_pilot", "lists_fleet")
        ]
        tables.append(f"lists_seat WHERE fleet_id IN (SELECT id FROM {tables[-1]})")
        return self.site.query(
            "SELECT " + ", ".join(f"(SELECT count(*) FROM {t})" for t in tables)
        )[0]

    @property
    def whole(self):
        return self.size, self.size, self.size, self.size * SHIPS

    def half_shown(self):
        return sum(self.arrived(name) not in (self.whole, (0, 0, 0, 0)) for name in self.names)

    def not_whole(self):
        return sum(self.arrived(name) != self.whole for name in self.names)

    def leftovers(self):
        tables = ("exchange_arrival", "accounts_user WHERE NOT is_active")
        rows = sum(map(self.site.count, tables))
        return rows + len(list(self.site.data.glob("uploads/imports/*")))
