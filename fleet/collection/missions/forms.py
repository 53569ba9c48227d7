"""The editor's form: a whole mission, made of the forms of its parts."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from django.http import QueryDict
from msgspec.structs import replace

from battles.engine.core.errors import BadInput, Problem
from battles.engine.core.fleet import MAX_POINTS, SIDES, Side
from battles.engine.core.missions import mission as m
from battles.engine.core.missions.file import MissionReader
from battles.engine.core.missions.problems import mission_problems
from battles.engine.core.nodes import Json, place_in_words
from battles.forms import TextField
from fleet.collection.editing import EditForm
from fleet.collection.missions import parts
from fleet.collection.missions.models import Mission
from fleet.collection.missions.parts import Desk, Part, number, prose

NEW_ROW = "__row__"
"""The page puts an id of its own in place of this, when it adds a row."""


class Rows(NamedTuple):
    form: type[Part]
    most: int


LISTS = {
    "zones": Rows(parts.ZoneForm, m.MAX_ZONES),
    "terrain": Rows(parts.TerrainForm, m.MAX_TERRAIN),
    "waves": Rows(parts.WaveForm, m.MAX_WAVES),
    "ships": Rows(parts.GroupForm, m.MAX_GROUPS),
    "objectives": Rows(parts.ObjectiveForm, m.MAX_OBJECTIVES),
}


class Fault(NamedTuple):
    sentence: str
    row: str
    """This is the prefix of the part at fault, if there is one."""


class MissionForm(EditForm, Part):
    """Each row of a list posts its prefix under the list's name, which gives the rows' order."""

    name = TextField(initial="New mission")
    summary = prose(m.MAX_SUMMARY, 2, help_text="A line or two that both sides read.")
    table = parts.reference()
    rounds = number(1, m.MAX_ROUNDS, initial=m.USUAL_ROUNDS)
    points = number(1, MAX_POINTS, label="Fleet points", required=False)
    attrition = number(
        0,
        m.MAX_VICTORY_POINTS,
        label="Victory points for kills",
        help_text="The whole enemy fleet is worth this many, and each ship its share.",
        initial=0,
    )

    def __init__(self, desk: Desk, data: QueryDict | None, mission: Mission | None = None) -> None:
        self.opened = mission.snapshot() if mission else m.Mission(game=desk.rules.key, name="")
        initial = self.initial_from(self.opened) | {"revision": mission.revision} if mission else {}
        super().__init__(desk, data, initial=initial)
        self.sent = data
        self.forces = {s: self._part(parts.ForceForm, s, self.opened.force(s)) for s in SIDES}
        self.starts = {
            side: self._part(parts.StartForm, f"start-{side}", desk.kit.start_of(self.opened, side))
            for side in SIDES
        }
        self.rows = {name: self._rows(name) for name in LISTS}

    def adapt(self) -> None:
        usual, *others = self.desk.kit.tables
        if self.initial.get("table") == usual.key:
            self.initial["table"] = ""
        self.offer("table", {"": usual.name} | {table.key: table.name for table in others})
        self.fields["points"].widget.attrs["placeholder"] = self.desk.rules.usual_points

    def _part(self, form: type[Part], prefix: str, part: object = None) -> Part:
        initial = form.initial_from(part) if part else {}
        return form(self.desk, self.sent, prefix=prefix, initial=initial)

    def _rows(self, name: str) -> list[Part]:
        form, most = LISTS[name]
        if self.sent is None:
            stored = enumerate(getattr(self.opened, name))
            return [self._part(form, f"{name}-{place}", part) for place, part in stored]
        if len(prefixes := self.sent.getlist(name)) > most:
            raise BadInput(f"{len(prefixes)} are too many; the limit is {most}.", field=name)
        return [self._part(form, prefix) for prefix in prefixes]

    @property
    def blank_rows(self) -> Iterator[tuple[str, Part, int]]:
        """Give each list's name, a row for the page to copy, and the most rows that it holds."""
        for name, (form, most) in LISTS.items():
            yield name, form(self.desk, prefix=NEW_ROW), most

    @cached_property
    def parts(self) -> dict[str, Part]:
        """Every part's form, by its path in the file."""
        return {
            **{side: self.forces[side] for side in SIDES},
            **{f"{side}.start": self.starts[side] for side in SIDES},
            **{f"{name}[{n}]": row for name in LISTS for n, row in enumerate(self.rows[name])},
        }

    def clean(self) -> None:
        if any(part.errors for part in self.parts.values()):
            self.add_error(None, "Nothing is saved yet. Mend the marked fields, and save again.")

    @cached_property
    def content(self) -> m.Mission:
        """The mission as it stands, with the usual value in place of any that is faulty."""
        if not self.is_bound:
            return replace(self.opened, name=self["name"].value())
        file = self.written() | {name: [r.written() for r in self.rows[name]] for name in LISTS}
        file.pop("revision", None)
        file |= {side: self._force(side) for side in SIDES}
        return self._with_usual_starts(MissionReader(self.desk.rules).mission(file))

    def _force(self, side: Side) -> Json:
        return self.forces[side].written() | {"start": self.starts[side].written()}

    def _with_usual_starts(self, mission: m.Mission) -> m.Mission:
        """A deployment zone that has not been moved stays out of the file."""
        for side in SIDES:
            usual = replace(mission, **{side: replace(mission.force(side), start=None)})
            if self.desk.kit.start_of(usual, side) == mission.force(side).start:
                mission = usual
        return mission

    def faults(self) -> list[Fault]:
        """List the values that cannot be saved, and then what would make the mission a draft."""
        problems = [*self._bad_values(), *mission_problems(self.desk.rules, self.content)]
        rows = {path: part.prefix or "" for path, part in self.parts.items()}
        return [Fault(problem.sentence, rows.get(problem.field, "")) for problem in problems]

    def _bad_values(self) -> Iterator[Problem]:
        forms: dict[str, Part] = {"": self, **self.parts}
        for path, form in forms.items():
            for field in form:
                label = ", ".join(filter(None, (place_in_words(path), str(field.label).lower())))
                yield from (Problem(str(cause), path, label.capitalize()) for cause in field.errors)
