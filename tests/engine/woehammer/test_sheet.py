"""What a card shows."""

from battles.engine.core.sheet import Stat
from tests.engine.own_traits.samples import own
from tests.engine.woehammer import RULES
from tests.engine.woehammer.staging import entrant, gun


def sheet(*traits, **design):
    ship = entrant("a1", *traits, **design)
    return RULES.sheet(ship.ship, ship.faction)


def test_a_card_has_five_systems_with_two_boxes_each():
    tracks = sheet().tracks
    assert [len(track.boxes) for track in tracks] == [2] * 5
    assert (tracks[0].label, tracks[-1].label) == ("Weapons (1–2)", "Navigation (6)")


def test_a_card_tracks_morale_down_from_where_the_troops_start():
    tracks = {track.key: track.boxes for track in sheet("zealots", berths=3).tracks}
    assert (tracks["morale"], len(tracks["landed"])) == (("S", "N", "W", "B"), 3)


def test_a_card_shows_values_after_traits():
    traits = ("sunrunners", "far_seers", "born_leader", "zealots")
    card = sheet(*traits, armour=3, berths=2, guns=(gun(4, 10, ("fore", "port"), ("accurate",)),))
    assert {stat.label: stat.value for stat in card.stats} == {
        "Hull": "Cruiser",
        "Speed": "10″",
        "Turn": "90°",
        "Save": "4+",
        "Evade": "7+",
        "Command": "5+",
        "Repair": "4+",
        "Boats": "15″/27″, 3+",
        "Troops": "2, confident",
    }
    [mount] = card.mounts
    assert [stat.value for stat in mount.stats] == ["4", "13″/25″", "3+"]
    assert (mount.arcs, mount.traits) == (((-45, 45), (45, 135)), ("Accurate",))


def test_a_card_shows_the_rolls_that_traits_make_between_them():
    guns = (gun(traits=("guided", "surgical")),)
    card = sheet("flak_curtain", own(flak=1), guns=guns)
    assert Stat("Flak", "5+") in card.stats
    assert card.mounts[0].stats[-2:] == (Stat("Hits", "4+/4+"), Stat("Picks", "5+"))
