import json
import zlib

from django.db import migrations, models


def copy_liveries(apps, schema_editor):
    battles = apps.get_model("battles", "Battle").objects.using(schema_editor.connection.alias)
    for pk in list(battles.values_list("pk", flat=True)):
        row = battles.filter(pk=pk)
        fleets = json.loads(zlib.decompress(row.values_list("packed_report", flat=True).get()))[
            "fleets"
        ]
        factions = [fleets[side].get("faction", {}) for side in "ab"]
        row.update(liveries=[[f.get("emblem", ""), f.get("colours", [])] for f in factions])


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
