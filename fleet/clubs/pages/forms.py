from collections import defaultdict
from datetime import datetime
from typing import Any

from django import forms
from django.http import QueryDict

from battles import art
from battles.engine.registry import GAMES
from battles.forms import TextField
from fleet.accounts.models import User
from fleet.campaigns.entries.army_lists.forms import edition_at
from fleet.clubs.chat.dialects import MAX_ADDRESS
from fleet.clubs.members.models import MAX_ABOUT, Club, site_time_zone, zone_names
from fleet.clubs.models import Comment, Night, Repeat, Reply
from fleet.clubs.models.comments import MAX_ACCOUNT, MAX_COMMENT, MAX_PHOTOS
from fleet.clubs.models.nights import MAX_NOTE, MAX_PLACE
from fleet.clubs.notices.models import Kind, MailChoice, Pace
from fleet.collection.army_lists.models import Edition
from fleet.collection.army_lists.presentation import lists_on_offer
from fleet.collection.editing import ChangesForm, art_field
from fleet.collection.pictures.uploads import PictureField
from fleet.collection.shelves import Shelvable, shelvable_kinds


def _prose(most: int, rows: int, **options: Any) -> TextField:
    return TextField(
        max_length=most, widget=forms.Textarea({"rows": rows, "dir": "auto"}), **options
    )


def _zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in zone_names()]


class NewClubForm(forms.Form):
    name = TextField()
    about = _prose(MAX_ABOUT, 3, required=False, help_text="Where you meet, and who is welcome.")
    time_zone = forms.ChoiceField(
        choices=_zones, initial=site_time_zone, help_text="Nights keep their hour on this clock."
    )
    emblem = art_field("emblem", art.EMBLEMS, initial="shield")

    def clean_emblem(self) -> str:
        return self.cleaned_data["emblem"] or "shield"


class ClubForm(NewClubForm, ChangesForm):
    def __init__(self, club: Club, data: QueryDict | None) -> None:
        super().__init__(data)
        shown = {name: getattr(club, name) for name in NewClubForm.base_fields}
        self.open_on(club.revision, **shown)


class MemberForm(forms.Form):
    username = forms.CharField(max_length=150)
    action = forms.ChoiceField(
        choices=[(key, key) for key in ("promote", "demote", "remove", "let_back")]
    )


class WebhookForm(forms.Form):
    webhook = forms.CharField(
        label="Webhook address",
        max_length=MAX_ADDRESS,
        widget=forms.PasswordInput({"autocomplete": "off"}),
        help_text="It is a secret, so it is never shown again.",
    )


class ShelfForm(forms.Form):
    edition = forms.ChoiceField(label="Faction", required=False)
    link = forms.CharField(label="Or its link", required=False)

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data)
        self.user = user
        self.fields["edition"].choices = [  # type: ignore[attr-defined]
            (f"{rules.name}: {heading}", [(edition.pk, str(edition)) for edition in editions])
            for rules in GAMES.values()
            for heading, editions in lists_on_offer(rules, user)
        ]

    def clean(self) -> None:
        link, pk = self.cleaned_data.get("link"), self.cleaned_data.get("edition")
        if found := edition_at(link, self.user) if link else Edition.objects.filter(pk=pk).first():
            self.chosen = found
        elif not self.errors:
            self.add_error("link", "Choose a faction, or paste the link of one that you can see.")


class MissionShelfForm(forms.Form):
    mission = forms.ChoiceField(label="Mission or operation", required=False)
    link = forms.CharField(label="Or its link", required=False)

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data)
        self.user, self.offered = user, dict[str, Shelvable]()
        groups = defaultdict(list)
        for kind in shelvable_kinds():
            things = (kind.objects.owned_by(user) | kind.objects.stock()).defer("content")
            for thing in sorted(things, key=lambda thing: (not thing.owner_id, thing.game)):
                whose = "your" if thing.owner_id else "stock"
                heading = f"{thing.rules.name}: {whose} {kind._meta.verbose_name_plural}"
                groups[heading].append((thing.pk, thing.name))
                self.offered[thing.pk] = thing
        self.fields["mission"].choices = groups  # type: ignore[attr-defined]

    def clean(self) -> None:
        link, pk = self.cleaned_data.get("link", ""), self.cleaned_data.get("mission", "")
        linked = (kind.objects.at_link(link, self.user) for kind in shelvable_kinds())
        if found := next(filter(None, linked), None) if link else self.offered.get(pk):
            self.chosen = found
        elif not self.errors:
            self.add_error("link", "Choose one, or paste the link of one that you can see.")


class NightFields(forms.Form):
    day = forms.DateField(widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    hour = forms.TimeField(label="Time", widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    place = TextField(max_length=MAX_PLACE)
    note = _prose(MAX_NOTE, 2, required=False)


class NewNightForm(NightFields):
    repeat = forms.ChoiceField(choices=[("", "Just once"), *Repeat.choices], required=False)

    def plan_for(self, club: Club) -> dict[str, Any]:
        plan = dict(self.cleaned_data)
        starts = datetime.combine(plan.pop("day"), plan.pop("hour"), club.zone)
        return {**plan, "starts": starts}


class NightForm(NightFields, ChangesForm):
    onwards = forms.BooleanField(label="Change its later repeats too", required=False)

    def __init__(self, night: Night, data: QueryDict | None) -> None:
        super().__init__(data)
        self.night, local = night, night.local.replace(second=0, microsecond=0)
        shown = {"day": local.date(), "hour": local.time(), "place": night.place}
        self.open_on(night.revision, note=night.note, **shown)
        if not night.routine_id:
            del self.fields["onwards"]

    @property
    def changes(self) -> dict[str, Any]:
        changes, local = super().changes, self.night.local
        if changes.keys() & {"day", "hour"}:
            day, hour = changes.pop("day", local.date()), changes.pop("hour", local.time())
            changes["starts"] = datetime.combine(day, hour, self.night.club.zone)
        return {**changes, "onwards": self.cleaned_data.get("onwards", False)}


class ReplyForm(forms.Form):
    coming = forms.ChoiceField(choices=Reply.Coming.choices, required=False)
    wants = forms.ChoiceField(choices=[(key, key) for key in GAMES], required=False)
    drops = forms.ChoiceField(choices=[(key, key) for key in GAMES], required=False)


class SeasonForm(forms.Form):
    name = TextField()


class CommentForm(ChangesForm):
    text = _prose(MAX_COMMENT, 2, label="Comment")


class PicturesInput(forms.FileInput):
    allow_multiple_selected = True


class PicturesField(PictureField):
    widget = PicturesInput({"accept": "image/*,.heic,.heif"})

    def clean(self, data: Any, initial: Any = None) -> list[Any]:
        if len(data or ()) > MAX_PHOTOS:
            raise forms.ValidationError(f"Choose up to {MAX_PHOTOS} photographs.")
        clean_one = super().clean
        return [picture for upload in data or () if (picture := clean_one(upload))]


class AccountForm(ChangesForm):
    text = _prose(MAX_ACCOUNT, 10, label="How it went")
    photos = PicturesField(label="Photographs", longest_side=1600)
    remove = forms.MultipleChoiceField(required=False)

    def __init__(self, account: Comment | None, *args: Any) -> None:
        super().__init__(*args)
        self.kept = list(account.photos.all()) if account else []
        self.fields["remove"].choices = [(p.pk, p.pk) for p in self.kept]  # type: ignore[attr-defined]
        self.open_on(0, text=account.text if account else "")
        self.initial["revision"] = account.revision if account else None


class MailForm(ChangesForm):
    def __init__(self, choice: MailChoice, data: QueryDict | None) -> None:
        super().__init__(data)
        for kind, label in Kind.choices:
            widget = forms.RadioSelect({"class": "inline"})
            self.fields[kind] = forms.ChoiceField(label=label, choices=Pace.choices, widget=widget)
        self.open_on(choice.revision, **{kind: choice.pace_of(kind) for kind in Kind.values})
