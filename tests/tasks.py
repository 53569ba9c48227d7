from django_tasks_db.models import DBTaskResult


def run_tasks(measuring=False):
    """Do what a worker would, here and now, until no task is ready. A task's error is raised.

    Every fleet that enters a campaign is queued for `measuring`, which few tests need wait for.
    """
    tasks = DBTaskResult.objects.all()
    if not measuring:
        tasks = tasks.exclude(task_path__endswith=".measure_further")
    while row := tasks.ready().first():
        row.set_successful(row.task.call(*row.args_kwargs["args"], **row.args_kwargs["kwargs"]))
