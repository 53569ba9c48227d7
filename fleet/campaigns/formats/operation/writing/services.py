"""Every write to an operation in a collection. One with problems is kept as a draft."""

from collections.abc import Callable
from itertools import count
from typing import Any

from django.db import transaction
from django.http import Http404
from msgspec import to_builtins
from msgspec.structs import replace

from battles.engine.core.errors import BadInput
from battles.engine.core.fleetfile import write_fleet
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import GAMES
from battles.ownership import require_unchanged
from fleet.accounts.models import User
from fleet.campaigns.formats.operation.models import Operation
from fleet.campaigns.formats.operation.plan import parts
from fleet.campaigns.formats.operation.plan.parts import Chapter, Ending, Enemy, Plan, Scene, Sequel

NEW_CHAPTER, NEW_ENDING = "+chapter", "+ending"
"""A link to one of these adds a blank scene, and leads to that."""


def create_operation(*, user: User, rules: RuleSet, name: str, **terms: Any) -> Operation:
    """Begin with the least that can be flown: one chapter, and an ending for each outcome."""
    first = replace(
        _blank_chapter(rules, "chapter-1", "Chapter 1"),
        won=Sequel(next="victory"),
        lost=Sequel(next="defeat"),
    )
    endings = (
        Ending(key="victory", title="Victory", victory=True),
        Ending(key="defeat", title="Defeat"),
    )
    plan = Plan(game=rules.key, name=name, chapters=(first,), endings=endings, **terms)
    return Operation.objects.create(owner=user, **Operation.columns(plan))


def _blank_chapter(rules: RuleSet, key: str, title: str) -> Chapter:
    fleet = rules.stock.fleets[1]
    enemy = Enemy(name=fleet.name, fleet=write_fleet(fleet))
    return Chapter(key=key, title=title, mission=rules.scenarios[0].key, enemy=enemy)


@transaction.atomic
def _rewrite(user: User, operation: Operation, change: Callable[[Plan], Plan]) -> Operation:
    """Change the plan as it now stands, so that an edit to another part of it is kept."""
    operation = operation.locked_for(user)
    return operation.revise(user, **Operation.columns(change(operation.plan)))


def terms_of(plan: Plan) -> dict[str, Any]:
    return {"name": plan.name, "text": plan.text, "difficulty": plan.difficulty}


def edit_terms(
    *, user: User, operation: Operation, revision: int | None = None, **changes: Any
) -> Operation:
    def change(plan: Plan) -> Plan:
        require_unchanged(terms_of(plan), revision)
        return replace(plan, **changes)

    return _rewrite(user, operation, change)


def _with_blank(plan: Plan, kind: str) -> tuple[Plan, str]:
    """Add a scene, under a key that no scene has and no link names. Give that key too."""
    links = {sequel.next for chapter in plan.chapters for sequel in chapter.sequels.values()}
    word, taken = kind.removeprefix("+"), links | plan.scenes.keys()
    others = plan.chapters if kind == NEW_CHAPTER else plan.endings
    most = parts.MAX_CHAPTERS if kind == NEW_CHAPTER else parts.MAX_ENDINGS
    if len(others) >= most:
        raise BadInput(f"An operation has at most {most} {word}s.")
    number = next(n for n in count(len(others) + 1) if f"{word}-{n}" not in taken)
    key, title = f"{word}-{number}", f"{word.capitalize()} {number}"
    if kind == NEW_ENDING:
        return replace(plan, endings=(*plan.endings, Ending(key=key, title=title))), key
    chapter = _blank_chapter(GAMES[plan.game], key, title)
    if plan.chapters:
        chapter = replace(chapter, enemy=plan.chapters[-1].enemy)
    return replace(plan, chapters=(*plan.chapters, chapter)), key


def add_scene(*, user: User, operation: Operation, kind: str) -> str:
    """Add a blank chapter or ending, and give its key."""
    plan = _rewrite(user, operation, lambda plan: _with_blank(plan, kind)[0]).plan
    return (plan.chapters if kind == NEW_CHAPTER else plan.endings)[-1].key


def find_scene(plan: Plan, key: str) -> Scene:
    if key not in plan.scenes:
        raise Http404("This operation has no such chapter or ending.")
    return plan.scenes[key]


def _swapped(plan: Plan, old: Scene, *new: Scene) -> Plan:
    """Put the `new` scene, or nothing, in the place of the `old`."""
    scenes = [
        s for each in (*plan.chapters, *plan.endings) for s in (new if each is old else [each])
    ]
    chapters = tuple(scene for scene in scenes if isinstance(scene, Chapter))
    endings = tuple(scene for scene in scenes if isinstance(scene, Ending))
    return replace(plan, chapters=chapters, endings=endings)


def save_scene(
    *,
    user: User,
    operation: Operation,
    scene: Scene,
    is_first: bool = False,
    revision: int | None = None,
) -> Operation:
    """Replace the scene that has its key. The story begins at a chapter that `is_first`."""

    def change(plan: Plan) -> Plan:
        old, new = find_scene(plan, scene.key), scene
        require_unchanged(to_builtins(old), revision)
        for verdict, sequel in scene.sequels.items() if isinstance(scene, Chapter) else ():
            if sequel.next in (NEW_CHAPTER, NEW_ENDING):
                plan, key = _with_blank(plan, sequel.next)
                new = replace(new, **{verdict: replace(sequel, next=key)})
        plan = _swapped(plan, old, new)
        chapters = sorted(plan.chapters, key=lambda each: not (is_first and each is new))
        return replace(plan, chapters=tuple(chapters))

    return _rewrite(user, operation, change)


def delete_scene(*, user: User, operation: Operation, key: str) -> Operation:
    """Links to it stay, and are named as problems until they are led elsewhere."""
    return _rewrite(user, operation, lambda plan: _swapped(plan, find_scene(plan, key)))
