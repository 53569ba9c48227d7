"""A worker whose heats are worked out and not fought, so that a test says what a fleet is worth."""

from unittest.mock import patch

from django_tasks_db.models import DBTaskResult

from battles.engine.analysis.break_even import Result
from battles.engine.analysis.scores import Score
from battles.engine.analysis.yard import price_of

BATTLES = 1000


def measure(worth=1.0):
    """Finish every measurement that is queued. Each fleet plays like `worth` times its price.

    `worth` may also be a function that gives that factor for a fleet.
    """

    def work_out(heat):
        factor = worth(heat.fleet) if callable(worth) else worth
        odds = (factor * price_of(heat.rules, heat.fleet) / heat.points) ** 4
        wins = round(BATTLES * odds / (1 + odds))
        return Result(heat.points, Score(wins, BATTLES - wins))

    queued = DBTaskResult.objects.filter(task_path__endswith=".measure_further", status="READY")
    with patch("fleet.play.lab.measurements.fight_heat", work_out):
        while row := queued.first():
            row.set_successful(row.task.call(*row.args_kwargs["args"], **row.args_kwargs["kwargs"]))
