"""The task framework, which is part of Django from 6.0 on, and a package of its own before that."""

from typing import TYPE_CHECKING

import django

if TYPE_CHECKING or django.VERSION < (6, 0):
    from django_tasks import TaskContext, TaskResultStatus, default_task_backend, task
    from django_tasks.signals import task_finished, task_started
    from django_tasks.utils import normalize_json
else:
    from django.tasks import TaskContext, TaskResultStatus, default_task_backend, task
    from django.tasks.signals import task_finished, task_started
    from django.utils.json import normalize_json

__all__ = [
    "TaskContext",
    "TaskResultStatus",
    "default_task_backend",
    "normalize_json",
    "task",
    "task_finished",
    "task_started",
]
