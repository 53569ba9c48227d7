import pytest
from msgspec.structs import replace

from battles.engine.core.legality import appraise
from fleet.campaigns.season.careers import LEVELS, Record, Terms
from fleet.campaigns.season.homebrew import homebrew_names
from fleet.campaigns.season.log import Game, Surcharge
from fleet.campaigns.season.squadron import Squadron
from tests.fleet.campaigns.club import EAGLES, homebrew, seed_rolling
from tests.fleet.campaigns.season.pinning import pilot_id, pin

PILOT = pilot_id(0)


class Season:
    def __init__(self, rules=EAGLES, fleet=None, **terms):
        self.rules, self.picks = rules, {}
        self.record = Record(Terms(**terms), [pin(rules, fleet)])

    @property
    def squadron(self):
        return Squadron(self.rules, self.record, self.picks)

    @property
    def career(self):
        return self.record.careers[PILOT]

    def play(self, verdict="lost", kills=0, lost=(), die=6, flyers=None):
        sorties = [flyer.sortie() for flyer in flyers or self.squadron.ready]
        sorties[0] = replace(sorties[0], kills=kills)
        for place in lost:
            sorties[place] = replace(sorties[place], fate="destroyed")
        name = f"game{len(self.record.accounts)}"
        self.record.add(Game(name, verdict, seed_rolling(die, PILOT), tuple(sorties)))


def rookies(rules):
    fleet = rules.stock.fleets[0]
    ships = tuple(
        replace(
            ship,
            crew={s: replace(p, skill=rules.ranks[0].key, traits=()) for s, p in ship.crew.items()},
        )
        for ship in fleet.ships
    )
    return replace(fleet, ships=ships)


def test_experience_comes_from_flying_winning_and_kills():
    season = Season()
    season.play("won", kills=1)
    assert (season.career.experience, season.career.kills, season.career.sorties) == (4, 1, 1)
    assert season.record.careers[pilot_id(1)].experience == 2


def test_a_promoted_pilot_costs_more_and_so_does_a_talent(rules):
    season = Season(rules, rookies(rules))
    before = season.squadron.ships[0].points
    season.play("won", kills=2)
    promoted = season.squadron.ships[0]
    assert rules.rank_of(promoted.ship.pilot) == rules.ranks[1]
    assert promoted.points == rules.bill(promoted.ship, season.record.pinned.fleet.faction).points
    assert promoted.points > before
    assert season.career.steps[-1].levels == 1
    season.picks[PILOT] = [season.squadron.talents_on_offer(PILOT)[0].key]
    assert season.squadron.ships[0].points > promoted.points
    assert season.squadron.talents_on_offer(PILOT) == []


def test_a_whole_career_leaves_every_stock_fleet_legal(rules):
    for fleet in rules.stock.fleets:
        season = Season(rules, fleet)
        while season.career.experience < LEVELS[-1]:
            season.play("won", kills=3, lost=[-1])
            for talent in season.squadron.talents_on_offer(PILOT)[:1]:
                season.picks.setdefault(PILOT, []).append(talent.key)
            squadron = season.squadron
            flyers = squadron.ready + squadron.hires(squadron.pinned.points)
            assert appraise(rules, squadron.fleet(flyers)).problems == ()


def test_a_talent_that_is_no_longer_earned_lies_dormant():
    season = Season(fleet=rookies(EAGLES))
    season.picks[PILOT] = [EAGLES.talents[0].key]
    assert season.squadron.pilot(PILOT).traits == ()
    season.play("won", kills=2)
    assert season.squadron.pilot(PILOT).traits == (EAGLES.talents[0].key,)


@pytest.mark.parametrize(("die", "missed"), [(1, 2), (2, 1), (3, 0), (6, 0)])
def test_the_wounded_miss_games_while_a_stand_in_flies(die, missed):
    season = Season()
    season.play(lost=[0], die=die)
    for _ in range(missed):
        assert season.career.status == "wounded"
        assert (
            season.squadron.ready[0].names == f"{season.squadron.stand_in_names[PILOT]} (stand-in)"
        )
        season.play(kills=1)
    assert (season.career.status, season.career.sorties, season.career.kills) == ("fit", 1, 0)
    assert season.squadron.ready[0].crew == (PILOT,)


def test_the_dead_cannot_be_fielded_and_no_longer_count():
    season = Season(permadeath=True)
    with_them = season.squadron.ready
    season.play(kills=1, lost=[0], die=1)
    assert (season.career.status, season.squadron.ready[0].crew) == ("dead", ())
    season.play(kills=3, flyers=with_them)
    assert (season.career.kills, season.career.sorties) == (1, 1)


def test_lost_ships_are_replaced_as_requisition_allows():
    season = Season()
    worth = season.record.pinned.points
    season.play(lost=[0, 1, 2, 3])
    assert 0 < len(season.record.wrecks) < 4
    assert season.record.requisition == worth * 40 // 100 - sum(
        season.record.prices[flyer.key] for flyer in season.squadron.ready
    )
    season.play("won")
    season.play("won")
    assert season.record.wrecks == []
    assert season.record.requisition == worth * 40 // 100 + 2 * (worth * 60 // 100) - worth


def test_a_fleet_is_never_left_with_nothing_to_fly():
    fleet = EAGLES.stock.fleets[0]
    season = Season(fleet=replace(fleet, ships=fleet.ships[:1]))
    season.play(lost=[0])
    assert len(season.squadron.ready) == 1
    assert season.record.requisition < 0


def test_a_refit_does_not_replace_wrecks_for_nothing():
    season = Season()
    season.play(lost=[0, 1, 2, 3])
    owed = sum(season.record.prices[ship] for ship in season.record.wrecks)
    before, fresh = season.record.requisition, pin(EAGLES)
    season.record.add(
        replace(fresh, berths=tuple(replace(b, ship=f"new-{b.ship}") for b in fresh.berths))
    )
    assert (season.record.requisition, season.record.wrecks) == (before - owed, [])


def test_without_careers_kills_count_but_nothing_changes():
    season = Season(careers=False, permadeath=True)
    before = season.squadron.ready
    season.play("won", kills=4, lost=[0, 1, 2, 3], die=1)
    assert (season.squadron.ready, season.career.kills) == (before, 4)


def test_only_the_underdog_hires_and_never_beyond_the_gap(rules):
    weak, strong = Season(rules), Season(rules).squadron
    weak.play(lost=[0, 1, 2, 3])
    flyers = weak.squadron.line_up(strong, underdog=True).flyers
    assert weak.squadron.strength < sum(flyer.points for flyer in flyers) <= strong.strength
    assert all(flyer.crew == () for flyer in flyers if flyer.hired)
    assert strong.line_up(weak.squadron, underdog=True).flyers == strong.ready
    assert weak.squadron.line_up(strong, underdog=False).flyers == weak.squadron.ready


def test_homebrew_is_told_by_what_plays_and_not_by_its_name():
    stock = EAGLES.stock.fleets[0]
    renamed = replace(stock.ships[0], design=replace(stock.ships[0].design, name="Mine"))
    assert homebrew_names(EAGLES, replace(stock, ships=(renamed,))) == []
    assert homebrew_names(EAGLES, homebrew(stock)) == ["Hauler"]
    assert homebrew_names(EAGLES, homebrew(stock), approved=[homebrew(stock)]) == []
    impostor = replace(stock.faction, traits=tuple(t.key for t in EAGLES.faction_traits))
    assert homebrew_names(EAGLES, replace(stock, faction=impostor)) == [stock.faction.name]


def test_a_repeat_pays_for_its_losses_and_nothing_for_their_promotions_or_surcharge():
    season = Season(fleet=rookies(EAGLES))
    season.record.add(Surcharge(20))
    season.play("won", kills=2)
    funds, lost = season.record.requisition, season.squadron.ready[0].sortie()
    season.record.add(Game("again", "drew", 1, (replace(lost, fate="destroyed"),), is_repeat=True))
    assert (season.record.requisition, season.record.accounts["again"].replaced) == (funds, 1)
