"""Every reason why an operation cannot be flown, each under the path of the part at fault."""

from collections.abc import Iterator, Sequence

from battles.engine.core.errors import BadInput, Problem, did_you_mean, quoted
from battles.engine.core.legality import appraise
from battles.engine.core.missions.problems import mission_problems
from battles.engine.core.ruleset import RuleSet
from battles.engine.registry import read_fleet, read_mission
from fleet.campaigns.formats.operation.plan.parts import OUTCOMES, Chapter, Ending, Plan, Scene


def plan_problems(rules: RuleSet, plan: Plan) -> tuple[Problem, ...]:
    """A problem's `field` is a path such as `chapters[0]`, and its `sentence` is for pages."""
    if plan.game != rules.key:
        return (Problem(f"{quoted(plan.name)} is an operation for {plan.game}, not {rules.name}."),)
    found = []
    if not plan.chapters:
        found.append(Problem("It has no chapter yet."))
    if not any(ending.victory for ending in plan.endings):
        found.append(Problem("None of its endings is a victory, so it cannot be won."))
    parts: dict[str, Sequence[Scene]] = {"chapters": plan.chapters, "endings": plan.endings}
    for kind, scenes in parts.items():
        for index, scene in enumerate(scenes):
            causes = scene_problems(rules, plan, scene)
            found += (Problem(cause, f"{kind}[{index}]", scene.title) for cause in causes)
    return tuple(found)


def scene_problems(rules: RuleSet, plan: Plan, scene: Scene) -> Iterator[str]:
    if plan.scenes[scene.key] is not scene:
        yield f"the key {quoted(scene.key)} is used twice."
        return
    if plan.chapters and scene.key not in plan.reached_from(plan.chapters[0].key):
        yield "nothing in the story leads here."
    if isinstance(scene, Chapter):
        yield from _links(plan, scene)
        try:
            yield from _mission(rules, scene)
            yield from _enemy(rules, scene)
        except BadInput as error:
            yield f"version {rules.version} of {rules.name} cannot play it. {error.text}"


def _links(plan: Plan, chapter: Chapter) -> Iterator[str]:
    scenes, is_linked = plan.scenes, True
    for verdict, sequel in chapter.sequels.items():
        if sequel.next in scenes:
            continue
        is_linked, outcome = False, OUTCOMES[verdict].lower()
        if sequel.next:
            hint = did_you_mean(sequel.next, scenes)
            yield f"{outcome} leads to {quoted(sequel.next)}, which is missing.{hint}"
        else:
            yield f"{outcome} leads nowhere. Link it to a chapter or an ending."
    ahead = (scenes[key] for key in plan.reached_from(chapter.key))
    if is_linked and not any(isinstance(scene, Ending) for scene in ahead):
        yield "no ending can be reached from here, so the story would never end."


def _mission(rules: RuleSet, chapter: Chapter) -> Iterator[str]:
    if isinstance(chapter.mission, str):
        if chapter.mission not in (keys := [scenario.key for scenario in rules.scenarios]):
            yield (
                f"version {rules.version} of {rules.name} has no mission "
                f"{quoted(chapter.mission)}.{did_you_mean(chapter.mission, keys)}"
            )
    elif problems := mission_problems(rules, read_mission(chapter.mission)):
        yield f"its mission cannot be played. {problems[0].sentence}"


def _enemy(rules: RuleSet, chapter: Chapter) -> Iterator[str]:
    if (game := chapter.enemy.fleet["game"]) != rules.key:
        yield f"its enemy is a fleet for {game}."
        return
    fleet = read_fleet(chapter.enemy.fleet, rules.version)
    if problems := appraise(rules, fleet, itemised=False).problems:
        yield f"its enemy cannot fly. {problems[0]}"
