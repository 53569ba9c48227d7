from typing import Any

from django.db import models

from battles.ownership import require_revision


class Revised(models.Model):
    """A row that forms edit, but that is in no one's collection."""

    revision = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        abstract = True

    def revise(self, revision: int | None = None, **values: Any) -> dict[str, Any]:
        """Save those of these columns that differ, and return them. The row must be held.

        Given the revision that the editor read, it refuses to overwrite a later one.
        """
        changes = {name: new for name, new in values.items() if getattr(self, name) != new}
        if not changes:
            return {}
        require_revision(f"This {self._meta.verbose_name}", self.revision, revision)
        for name, value in changes.items():
            setattr(self, name, value)
        self.revision += 1
        self.save(update_fields=["revision", *changes])
        return changes
