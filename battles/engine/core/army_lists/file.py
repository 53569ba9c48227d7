"""The army list file: plain JSON values to a list and back. Its parts are a fleet file's."""

from collections.abc import Callable, Container, Iterable

from msgspec.structs import replace

from battles.engine.core.army_lists.lists import (
    MAX_ACES,
    MAX_ARMOURY,
    MAX_LISTED,
    MAX_STORY,
    Ace,
    ArmyList,
    Listing,
    repeated,
)
from battles.engine.core.army_lists.refits import Refit
from battles.engine.core.errors import BadInput, did_you_mean, quoted
from battles.engine.core.fields import whole_number
from battles.engine.core.fleet import MAX_POINTS, MAX_SHIPS, MAX_WEAPONS, Weapon
from battles.engine.core.fleetfile import (
    Reader,
    check_format,
    clean_adjust,
    needs_newest,
    write_design,
    write_faction,
    write_pilot,
    write_weapon,
)
from battles.engine.core.nodes import Json, Node, clean_name, clean_text, given
from battles.engine.core.own_traits.file import gathered, read_refs, write_refs

FORMAT = "readyroom.army"
VERSION = 1
IDENTITIES_VERSION = 2
"""A file in which a weapon or an ace has an `id` has at least this version."""
NEWEST_VERSION = 3
"""A file with an ability, name patterns or an adjusted price has this version, the newest."""


def game_of_army(data: object) -> str:
    """Check that this is an army list file that we can read, and name its game."""
    if not isinstance(game := check_format(data, FORMAT, NEWEST_VERSION).get("game"), str):
        raise BadInput("The file does not say which game this faction is for.")
    return game


def _names(words: object, most: int, known: Container[str] = ()) -> tuple[str, ...]:
    """Read a list of names. Those that are `known` have been checked already."""
    if not isinstance(words, list | tuple) or len(words) > most:
        raise BadInput(f"expected a list of at most {most} names, not {quoted(words)}.")
    return tuple(w if isinstance(w, str) and w in known else clean_name(w) for w in words)


def _chosen_from(known: Iterable[str], what: str) -> Callable[[object], tuple[str, ...]]:
    """Reads a list of names, and gives them in the order in which they are known."""
    places = {name: place for place, name in enumerate(dict.fromkeys(known))}

    def clean(words: object) -> tuple[str, ...]:
        for name in (names := _names(words, max(MAX_LISTED, MAX_ARMOURY), places)):
            if name not in places:
                raise BadInput(f"{quoted(name)} is not {what}.{did_you_mean(name, places)}")
        return tuple(sorted(set(names), key=places.__getitem__))

    return clean


def _story(node: Node) -> str:
    return node.read("story", lambda text: clean_text(text, MAX_STORY, lines=True), "")


def _require_distinct(what: str, field: str, names: Iterable[str]) -> None:
    if twice := repeated(names):
        raise BadInput(f"more than one {what} is called {quoted(twice[0])}.", field=field)


class ArmyReader(Reader):
    """Reads one game's army lists and refits. `BadInput` lists every fault found."""

    def army(self, data: object) -> ArmyList:
        army = self._read(data, self._army)
        _require_distinct("weapon", "armoury", (weapon.name for weapon in army.armoury))
        _require_distinct("named pilot", "aces", (ace.name for ace in army.aces))
        return army

    def weapon(self, data: object) -> Weapon:
        return self._read(data, self._weapon)

    def refit(self, data: object, path: str = "refit") -> Refit:
        return self._read(data, self._refit, path)

    def _army(self, node: Node) -> ArmyList:
        node.known |= {"format", "version", "game", "$schema"}
        faction = node.child("faction", self._faction)
        armoury = node.children("armoury", MAX_ARMOURY, self._weapon)
        ships = node.children("ships", MAX_LISTED, lambda ship: self._listing(ship, armoury))
        aces = node.children("aces", MAX_ACES, lambda ace: self._ace(ace, ships))
        return ArmyList(
            game=self.rules.key, faction=faction, ships=ships, aces=aces, armoury=armoury
        )

    def _listing(self, node: Node, armoury: Iterable[Weapon]) -> Listing:
        least = node.read("least", lambda n: whole_number(n, 0, MAX_SHIPS), 0)
        in_armoury = _chosen_from((weapon.name for weapon in armoury), "in the armoury")
        design = node.child("design", self._design)
        adjust = node.read("adjust", clean_adjust, None)
        return Listing(
            design=design if adjust is None else replace(design, adjust=adjust),
            least=least,
            most=node.read("most", lambda n: whole_number(n, least, MAX_SHIPS), None),
            per_points=node.read("per_points", lambda n: whole_number(n, 1, MAX_POINTS), None),
            weapons=node.read("weapons", in_armoury, ()),
            traits=read_refs(self.rules, node, "ship"),
            crew=node.child("crew", self._crew) if node.has("crew") else {},
            story=_story(node),
        )

    def _crew(self, node: Node) -> Json:
        values = node.values(fields := self.rules.crew_fields)
        return {f.key: values[f.key] for f in fields if values[f.key] != f.default}

    def _ace(self, node: Node, ships: Iterable[Listing]) -> Ace:
        in_list = _chosen_from((listing.name for listing in ships), "a ship of this faction")
        return Ace(
            pilot=self._pilot(node),
            ships=node.read("ships", in_list, ()),
            story=_story(node),
            id=node.read("id", clean_text, ""),
        )

    def _refit(self, node: Node) -> Refit:
        return Refit(
            add_weapons=node.children("add_weapons", MAX_WEAPONS, self._weapon),
            drop_weapons=node.read("drop_weapons", lambda words: _names(words, MAX_WEAPONS), ()),
            add_traits=read_refs(self.rules, node, "ship", "add_traits"),
            drop_traits=read_refs(self.rules, node, "ship", "drop_traits"),
        )


def write_listing(listing: Listing) -> Json:
    most = {} if listing.most is None else {"most": listing.most}
    return {
        "design": write_design(listing.unadjusted, ids=True),
        **given(least=listing.least),
        **most,
        **given(
            per_points=listing.per_points,
            weapons=list(listing.weapons),
            traits=write_refs(listing.traits),
            crew=dict(listing.crew),
            story=listing.story,
            adjust=listing.adjust,
        ),
    }


def write_ace(ace: Ace) -> Json:
    return write_pilot(ace.pilot) | given(ships=list(ace.ships), story=ace.story, id=ace.id)


def write_army(army: ArmyList) -> Json:
    fitted = (weapon for listing in army.ships for weapon in listing.design.weapons)
    has_ids = any(w.id for w in (*army.armoury, *fitted)) or any(ace.id for ace in army.aces)
    data = {
        "format": FORMAT,
        "version": IDENTITIES_VERSION if has_ids else VERSION,
        "game": army.game,
        "faction": write_faction(army.faction),
        "armoury": [write_weapon(weapon, ids=True) for weapon in army.armoury],
        "ships": [write_listing(listing) for listing in army.ships],
        "aces": [write_ace(ace) for ace in army.aces],
    }
    file = gathered(data)
    return file | {"version": NEWEST_VERSION} if needs_newest(file) else file


def write_refit(refit: Refit) -> Json:
    return given(
        add_weapons=[write_weapon(weapon) for weapon in refit.add_weapons],
        drop_weapons=list(refit.drop_weapons),
        add_traits=write_refs(refit.add_traits),
        drop_traits=write_refs(refit.drop_traits),
    )
