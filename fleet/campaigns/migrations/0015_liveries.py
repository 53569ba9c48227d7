from typing import Any

import django.core.validators
from django.db import migrations, models


def dress_entries(apps: Any, schema_editor: object) -> None:
    """Give each entry the livery of the fleet that it pinned last."""
    Entry, Pin = apps.get_model("campaigns", "Entry"), apps.get_model("campaigns", "Pin")
    for pin in Pin.objects.exclude(place=None).order_by("place").iterator(100):
        faction = pin.fleet.get("faction", {})
        ships = [ship["design"].get("silhouette", "") for ship in pin.fleet["ships"][:4]]
        look = [faction.get("emblem", ""), faction.get("colours", []), ships]
        Entry.objects.filter(pk=pin.entry_id).update(look=look)


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0014_surcharges'),
    ]

    operations = [
        migrations.AddField(
            model_name='entry',
            name='look',
            field=models.JSONField(default=list, editable=False, verbose_name='livery, which `recompute` keeps'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='auto_resolve',
            field=models.BooleanField(default=False, verbose_name='simulate a fixture that misses its deadline'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='growth',
            field=models.PositiveSmallIntegerField(blank=True, default=50, help_text='How far past the points limit requisition may take a fleet.', validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(400)], verbose_name='room to grow, in percent'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='underdog',
            field=models.BooleanField(default=True, help_text='The weaker fleet hires ships to close the gap.', verbose_name='underdog bonus'),
        ),
        migrations.AlterField(
            model_name='entry',
            name='status',
            field=models.CharField(choices=[('waiting', 'Not yet admitted'), ('active', 'Playing'), ('dropped', 'Dropped out'), ('removed', 'Removed'), ('neutral', 'Raised afresh for each battle')], default='waiting', max_length=7),
        ),
        migrations.AlterField(
            model_name='fixture',
            name='knockout',
            field=models.BooleanField(default=False, verbose_name='knockout battle, where `a` is the higher seed'),
        ),
        migrations.AlterField(
            model_name='fixture',
            name='meeting',
            field=models.PositiveIntegerField(default=0, verbose_name='which battle of this pair, on a ladder'),
        ),
        migrations.AlterField(
            model_name='fixture',
            name='state',
            field=models.CharField(choices=[('open', 'To play'), ('table', 'Under way at the table'), ('browser', 'Under way in the browser'), ('engine', 'Being simulated'), ('reported', 'Reported'), ('disputed', 'Disputed'), ('settled', 'Settled'), ('cancelled', 'Called off')], default='open', max_length=9),
        ),
        migrations.AlterField(
            model_name='result',
            name='kind',
            field=models.CharField(choices=[('table', 'Played at the table'), ('engine', 'Simulated'), ('bye', 'A bye'), ('walkover', 'A walkover'), ('forfeit', 'A double forfeit')], default='table', max_length=8),
        ),
        migrations.RunPython(dress_entries, migrations.RunPython.noop),
    ]
