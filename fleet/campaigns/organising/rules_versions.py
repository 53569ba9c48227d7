"""Moving a campaign to another version of its game's rules, and what that does to each entry."""

from collections import Counter
from dataclasses import dataclass

from django.db import transaction

from battles.engine.core.errors import BadInput
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import find_game
from fleet.accounts.models import User
from fleet.campaigns.entries import surcharges
from fleet.campaigns.fixtures import line_ups, missions
from fleet.campaigns.models import Campaign, Entry, Pin
from fleet.campaigns.organising.repricing import Repricing, reprice
from fleet.campaigns.permissions import hold_as_organiser, note
from fleet.campaigns.recompute import recompute, squadrons
from fleet.campaigns.season.log import Pinned, Repriced
from fleet.campaigns.season.squadron import Flyer, Squadron


@dataclass(frozen=True)
class Effect:
    """What a move would do to one entry. Its points include promotions."""

    entry: Entry
    before: int
    after: int | None = None
    repriced: tuple[tuple[Flyer, int], ...] = ()
    """Each ship whose price changes, with its new price."""
    forbidden: tuple[str, ...] = ()
    pinned: Pinned | None = None
    """The squadron at its new prices."""

    @property
    def is_over_limit(self) -> bool:
        limit = self.entry.campaign.points_limit
        return limit is not None and self.after is not None and self.after > limit


def _effect(entry: Entry, squadron: Squadron, rules: RuleSet, repricing: Repricing) -> Effect:
    before, ships = squadron.full_strength, squadron.ships
    if (pinned := repricing.pinned) is None:
        return Effect(entry, before, forbidden=repricing.forbidden)
    squadron.record.add(Repriced(pinned))
    moved = Squadron(rules, squadron.record, entry.picks)
    pairs = zip(ships, moved.ships, strict=True)
    repriced = tuple((old, new.points) for old, new in pairs if old.points != new.points)
    return Effect(entry, before, moved.full_strength, repriced, pinned=pinned)


def effects_of(campaign: Campaign, rules: RuleSet) -> list[Effect]:
    """For each entry that has a fleet. Nothing is stored."""
    entries = list(campaign.entries.select_related("user"))
    found = squadrons(campaign, entries)
    effects, known = [], list[tuple[Pinned, Repricing]]()
    for entry in entries:
        if squadron := found.get(entry.pk):
            # Guests who were entered together share a fleet, which is priced once.
            repricing = next((each for old, each in known if old == squadron.pinned), None)
            if repricing is None:
                known.append((squadron.pinned, repricing := reprice(rules, squadron.pinned)))
            effects.append(_effect(entry, squadron, rules, repricing))
    return effects


def obstacles(campaign: Campaign, rules: RuleSet, effects: list[Effect]) -> list[str]:
    """Why it cannot move yet. No fleet that is playing is ever left unable to fight."""
    stuck = [effect.entry for effect in effects if effect.forbidden and effect.entry.is_active]
    found = [
        f"{entry} must refit first: version {rules.version} forbids their fleet." for entry in stuck
    ]
    for pin in campaign.pins.filter(Pin.UNDER_REVIEW):
        if reprice(rules, pin.pinned).forbidden:
            found.append(f"Turn down the homebrew of {pin.entry} first: it is forbidden there.")
    for name in missions.unplayable_under(campaign, rules):
        found.append(f"Version {rules.version} has no {name}.")
    return [*found, *campaign.format_rules.obstacles_to_moving(campaign, rules)]


def _pin_afresh(campaign: Campaign, effects: list[Effect], rules: RuleSet) -> None:
    """A new pin prices the games to come, and leaves those played as they were.

    An entry that is moving straight back loses its latest pin instead.
    """
    pins = campaign.pins.exclude(place=None).order_by("place").defer("fleet", "berths", "tariff")
    latest, last_act = {pin.entry_id: pin for pin in pins}, Counter[str | None]()
    games = campaign.results.exclude(place=None)
    bought = campaign.purchases.filter(taken_back=False).values_list("entry", "place")
    for entry, place in (
        *games.values_list("a", "place"),
        *games.values_list("b", "place"),
        *bought,
    ):
        last_act[entry] = max(last_act[entry], place or 0)
    undone, new = [], []
    for effect in effects:
        pin = latest[effect.entry.pk]
        is_untouched = last_act[pin.entry_id] < (pin.place or 0)
        if effect.pinned and pin.moved_from == rules.version and is_untouched:
            undone.append(pin.pk)
        elif effect.pinned:
            columns = Pin.columns_for(effect.pinned)
            new.append(
                Pin(campaign=campaign, entry=effect.entry, source_id=pin.source_id, **columns)
            )
    for again, place in zip(new, campaign.next_places(len(new)), strict=True):
        again.place, again.moved_from = place, campaign.rules_version
    campaign.pins.filter(pk__in=undone).delete()
    Pin.objects.bulk_create(new)


@transaction.atomic
def move_to(*, user: User, campaign: Campaign, version: str) -> Campaign:
    """Moving back before anything is played leaves every entry exactly as it was."""
    campaign = hold_as_organiser(user, campaign)
    rules, was = find_game(campaign.game, version), campaign.rules_version
    if rules.version == was:
        return campaign
    effects = effects_of(campaign, rules)
    if problems := obstacles(campaign, rules, effects):
        raise BadInput(*problems)
    # Those whose fleets are forbidden have left, and need another fleet if they come back.
    stranded = [effect.entry.pk for effect in effects if effect.forbidden]
    campaign.entries.filter(pk__in=stranded).update(refit_granted=True)
    _pin_afresh(campaign, effects, rules)
    for pin in campaign.pins.filter(place=None):
        if priced := reprice(rules, pin.pinned).pinned:
            Pin.objects.filter(pk=pin.pk).update(**Pin.columns_for(priced))
        else:
            pin.delete()  # It was turned down, and cannot be approved under these rules.
    campaign.rules_version = rules.version
    campaign.revision += 1
    campaign.save(update_fields=["rules_version", "revision"])
    text = f"{{actor}} moved the campaign from rules version {was} to {rules.version}."
    note(campaign, user, text, news=True)
    surcharges.review(campaign)
    recompute(campaign)
    line_ups.pin_again(campaign, [effect.entry for effect in effects])
    return campaign
