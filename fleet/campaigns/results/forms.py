"""The form on which a game is reported, added to or corrected."""

from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile

from battles.engine.core.fleet import MAX_SHIPS, Side
from battles.forms import TextField
from battles.ownership import new_id
from fleet.campaigns.models import MAX_NOTES, MAX_REASON, MAX_SCORE, Entry
from fleet.campaigns.results.telling import FATES, Sorties, Telling
from fleet.campaigns.season.log import Sortie
from fleet.collection.pictures.uploads import PictureField

MOST_KEPT = 1_700_000
"""The bytes of photo that fit, as text, within what Django reads of a form."""
BLANKS = ("", "0", "survived")


class ResultForm(forms.Form):
    """Who won, and if anyone cares to say, the scores and what became of each ship."""

    winner = forms.ChoiceField(label="Who won?", widget=forms.RadioSelect)
    notes = TextField(
        label="How did it go?",
        max_length=MAX_NOTES,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )
    photo = PictureField(longest_side=1600)
    kept_photo = forms.CharField(required=False, widget=forms.HiddenInput)
    remove_photo = forms.BooleanField(label="Remove the photo that is there", required=False)
    key = TextField(required=False, widget=forms.HiddenInput, initial=new_id)
    revision = forms.IntegerField(required=False, widget=forms.HiddenInput)
    sheet = forms.IntegerField(required=False, widget=forms.HiddenInput)
    despite = TextField(required=False, widget=forms.HiddenInput, max_length=10_000)

    def __init__(
        self,
        sides: Mapping[Side, Entry],
        sorties: Sorties,
        *args: Any,
        knockout: bool = False,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.sides, self.sorties = sides, sorties
        self.photo_dropped = False
        winner = self.fields["winner"]
        assert isinstance(winner, forms.ChoiceField)
        players = [(entry.pk, str(entry)) for entry in sides.values()]
        winner.choices = players if knockout else [*players, ("draw", "A draw")]
        for side, entry in sides.items():
            self.fields[f"{side}-score"] = forms.IntegerField(
                label=f"Score of {entry}", min_value=0, max_value=MAX_SCORE, required=False
            )
        for side, sortie in self._ships():
            self.fields[f"{side}-{sortie.ship}-fate"] = forms.ChoiceField(
                label="Fate", choices=FATES, initial=sortie.fate, required=False
            )
            self.fields[f"{side}-{sortie.ship}-kills"] = forms.IntegerField(
                label="Kills",
                min_value=0,
                max_value=MAX_SHIPS,
                initial=sortie.kills,
                required=False,
            )

    def _ships(self) -> Iterator[tuple[Side, Sortie]]:
        return ((side, sortie) for side, flown in self.sorties.items() for sortie in flown)

    def enter(self, **values: object) -> None:
        """Change what the form holds if it is shown again."""
        self.data = dict(self.data.items()) | values

    def clean(self) -> dict[str, Any]:
        """A browser empties a file input, so a photo rides in the form until it is stored."""
        data, kept = self.cleaned_data, self.cleaned_data.get("kept_photo")
        if photo := data.get("photo"):
            fits = photo.size <= MOST_KEPT
            self.photo_dropped = not fits
            self.enter(kept_photo=b64encode(photo.read()).decode() if fits else "")
            photo.seek(0)
        elif kept and not data["remove_photo"]:
            try:
                upload = SimpleUploadedFile("kept", b64decode(kept))
                data["photo"] = self.fields["photo"].clean(upload)
            except (ValueError, forms.ValidationError):
                self.enter(kept_photo="")
                self.add_error("photo", "The photo was damaged on its way. Attach it again.")
        return data

    def catch_up(self, standing: Mapping[str, object]) -> None:
        """Fill what was left blank from the report as it stands, ready to be checked and sent."""
        for name, field in self.fields.items():
            stored = standing.get(name, field.initial)
            if name.startswith(("a-", "b-")) and self.data.get(name, "") in BLANKS:
                self.enter(**{name: stored})
        theirs, ours = str(standing["notes"]), self.cleaned_data["notes"]
        notes = ours if theirs in ours else f"{theirs}\n\n{ours}".strip()
        self.enter(notes=notes, revision=standing["revision"])

    @property
    def contenders(self) -> list[tuple[Entry, Any]]:
        """Each side's entry, with the button that names it the winner."""
        return list(zip(self.sides.values(), self["winner"], strict=False))

    @property
    def scores(self) -> list[forms.BoundField]:
        return [self[f"{side}-score"] for side in self.sides]

    @property
    def fleets(self) -> list[tuple[Entry, list[tuple[Sortie, Any, Any]]]]:
        """Each side's ships, with the two fields of each."""
        return [
            (
                self.sides[side],
                [(s, self[f"{side}-{s.ship}-fate"], self[f"{side}-{s.ship}-kills"]) for s in flown],
            )
            for side, flown in self.sorties.items()
            if flown
        ]

    def _told(self, side: Side, sortie: Sortie) -> tuple[str, int]:
        fate, kills = (self.cleaned_data[f"{side}-{sortie.ship}-{n}"] for n in ("fate", "kills"))
        if not fate:
            return sortie.fate, sortie.kills if kills is None else kills
        return fate, kills or 0

    def telling(self, own: Side | None = None, answering: bool = False) -> Telling:
        """A player speaks for their `own` side, and for the other only where they changed it.

        With nothing changed they say nothing of ships, unless they are `answering` a report.
        """
        data = self.cleaned_data
        told = {side for side, s in self._ships() if self._told(side, s) != (s.fate, s.kills)}
        if told or answering:
            told |= {own} if own else set(self.sides)
        scores = {entry.pk: data[f"{side}-score"] for side, entry in self.sides.items()}
        return Telling(
            winner=None if data["winner"] == "draw" else data["winner"],
            ships={
                (self.sides[side].pk, sortie.ship): self._told(side, sortie)
                for side, sortie in self._ships()
                if side in told
            },
            notes=data["notes"],
            photo=data["photo"],
            remove_photo=data["remove_photo"],
            # A blank score takes away only one that the form had shown.
            scores={
                e: s for e, s in scores.items() if s is not None or data["revision"] is not None
            },
            revision=data["revision"],
            sheet=data["sheet"],
        )


class CorrectionForm(ResultForm):
    reason = TextField(max_length=MAX_REASON, help_text="It goes in the campaign’s news.")


class RevisionForm(forms.Form):
    sheet = forms.IntegerField(required=False)
    revision = forms.IntegerField(required=False)
