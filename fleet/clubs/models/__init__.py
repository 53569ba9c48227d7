from fleet.clubs.models.comments import Comment, Photo
from fleet.clubs.models.nights import Night, Repeat, Reply, Routine
from fleet.clubs.models.shelf import Shelved

__all__ = ["Comment", "Night", "Photo", "Repeat", "Reply", "Routine", "Shelved"]
