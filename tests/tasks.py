from django_tasks_db.models import DBTaskResult


def run_tasks():
    """Do what a worker would, here and now, until no task is ready. A task's error is raised."""
    while row := DBTaskResult.objects.ready().first():
        row.set_successful(row.task.call(*row.args_kwargs["args"], **row.args_kwargs["kwargs"]))
