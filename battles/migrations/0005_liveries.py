import zlib
from typing import Any

import msgspec
from django.db import migrations, models


class Fleets(msgspec.Struct):
    """The one part of a report that is needed. Its events are passed over unread."""

    fleets: dict[str, dict[str, Any]]


def copy_liveries(apps: Any, schema_editor: Any) -> None:
    battles = apps.get_model("battles", "Battle").objects.using(schema_editor.connection.alias)
    for pk, packed in battles.order_by().values_list("pk", "packed_report").iterator(100):
        fleets = msgspec.json.decode(zlib.decompress(packed), type=Fleets).fleets
        factions = [fleets[side].get("faction", {}) for side in "ab"]
        liveries = [[f.get("emblem", ""), f.get("colours", [])] for f in factions]
        battles.filter(pk=pk).update(liveries=liveries)


class Migration(migrations.Migration):
    dependencies = [("battles", "0004_forms_posted_on")]

    operations = [
        migrations.AddField(
            model_name="battle",
            name="liveries",
            field=models.JSONField(default=list, editable=False),
        ),
        migrations.RunPython(copy_liveries, migrations.RunPython.noop),
    ]
