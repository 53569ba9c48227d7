"""Every write to a mission. An illegal one is kept as a draft."""

from django.db import transaction

from battles.engine.core.errors import BadInput
from battles.engine.core.missions import mission as engine
from fleet.accounts.models import User
from fleet.collection.missions.models import Mission


def create_mission(*, user: User, content: engine.Mission) -> Mission:
    return Mission.objects.create(owner=user, **Mission.columns(content))


@transaction.atomic
def update_mission(
    *, user: User, mission: Mission, content: engine.Mission, revision: int | None = None
) -> Mission:
    if content.game != mission.game:
        raise BadInput("a mission cannot change its game.", field="game")
    return mission.revise(user, revision, **Mission.columns(content))
