"""The fleets that head a study's page, in their colours."""

from battles.banners import Banner, banner_of
from battles.engine.core.errors import BadInput
from battles.engine.core.fleet import SIDES
from battles.engine.core.fleetfile import Reader
from fleet.play.lab.checks import PriceCheck
from fleet.play.lab.models import Method, Study


def of_study(study: Study) -> list[Banner]:
    """Give both sides of a forecast, or the one fleet that is measured or filled."""
    rules, question = study.own_rules or study.rules, study.question
    read = Reader(rules).fleet
    try:
        if isinstance(question, PriceCheck):
            return [banner_of(rules, question.subject(rules), question.price, "")]
        if study.method == Method.FILL:
            return [banner_of(rules, read(question.fleet), question.points, "")]
        if study.method in (Method.FORECAST, Method.MISSION):
            asked = study.battles
            sides = zip(SIDES, (asked.a, asked.b), strict=True)
            return [banner_of(rules, read(file), asked.points(side), "") for side, file in sides]
    except BadInput:
        # A study outlives the rules that it was asked under, and its findings can still be read.
        pass
    return []
