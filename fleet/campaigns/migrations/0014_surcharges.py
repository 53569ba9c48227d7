from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0013_missions'),
    ]

    operations = [
        # Seasons that are under way do not change unless their organiser asks.
        migrations.AddField(
            model_name='campaign',
            name='surcharges',
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='surcharges',
            field=models.BooleanField(default=True, help_text='A fleet that plays over 15% above its price, flown by computer commanders, pays the difference.', verbose_name='measure fleets, and surcharge bargains'),
        ),
        migrations.AddField(
            model_name='entry',
            name='measured',
            field=models.JSONField(blank=True, null=True, verbose_name='the measurement behind its surcharge'),
        ),
        migrations.AddField(
            model_name='entry',
            name='queued',
            field=models.DateTimeField(blank=True, null=True, verbose_name='when it joined the line to be measured'),
        ),
        migrations.AddField(
            model_name='entry',
            name='reserves',
            field=models.JSONField(blank=True, default=list, verbose_name='ships to leave out first'),
        ),
        migrations.AddField(
            model_name='entry',
            name='surcharge',
            field=models.PositiveSmallIntegerField(blank=True, help_text='A whole percentage. Null until its fleet is measured.', null=True),
        ),
        migrations.AddField(
            model_name='entry',
            name='surcharge_ruled',
            field=models.BooleanField(default=False, verbose_name='surcharge set by an organiser'),
        ),
        migrations.AddField(
            model_name='entry',
            name='surcharges',
            field=models.JSONField(default=list, verbose_name='surcharges, each with its place in the log'),
        ),
    ]
