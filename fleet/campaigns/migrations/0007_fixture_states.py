import django.core.validators
import django.db.models.deletion
import fleet.campaigns.formats
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0006_requisition_and_briefings'),
    ]

    operations = [
        migrations.CreateModel(
            name='LineUps',
            fields=[
                ('fixture', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='campaigns.fixture')),
                ('sides', models.JSONField(verbose_name='line-up, by side')),
                ('attacking_points', models.PositiveIntegerField(verbose_name='points that a garrison was raised to meet')),
            ],
        ),
        migrations.RemoveIndex(
            model_name='fixture',
            name='campaigns_f_campaig_ecf5b2_idx',
        ),
        migrations.RenameField(
            model_name='fixture',
            old_name='status',
            new_name='state',
        ),
        migrations.AddField(
            model_name='fixture',
            name='log_length',
            field=models.PositiveIntegerField(default=0, verbose_name='length of the log when it was arranged'),
        ),
        migrations.AddField(
            model_name='fixture',
            name='meeting',
            field=models.PositiveIntegerField(default=0, verbose_name='which game of this pair, on a ladder'),
        ),
        migrations.AlterField(
            model_name='fixture',
            name='state',
            field=models.CharField(choices=[('open', 'To play'), ('table', 'Under way at the table'), ('browser', 'Under way in the browser'), ('engine', 'With the engine'), ('reported', 'Reported'), ('disputed', 'Disputed'), ('settled', 'Settled'), ('cancelled', 'Called off')], default='open', max_length=9),
        ),
        migrations.AddField(
            model_name='result',
            name='in_browser',
            field=models.BooleanField(default=False, verbose_name='battle that people flew'),
        ),
        migrations.AddField(
            model_name='result',
            name='log_length',
            field=models.PositiveIntegerField(default=0, verbose_name='length of the log when it was reported'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='about',
            field=models.TextField(blank=True, max_length=4000, verbose_name='about this campaign'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='auto_resolve',
            field=models.BooleanField(default=False, verbose_name='the engine plays a fixture that misses its deadline'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='careers',
            field=models.BooleanField(default=True, help_text='Pilots are promoted and wounded; lost ships must be replaced.', verbose_name='careers and losses'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='days',
            field=models.PositiveSmallIntegerField(default=7, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(365)], verbose_name='days to play a fixture'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='factions',
            field=models.JSONField(blank=True, default=list, verbose_name='allowed factions'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='format',
            field=models.CharField(choices=fleet.campaigns.formats.format_choices, max_length=20),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='free_refits',
            field=models.BooleanField(default=False, help_text='Otherwise, only when an organiser allows it.', verbose_name='refit at any time'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='growth',
            field=models.PositiveSmallIntegerField(blank=True, default=50, help_text='How far past the points limit requisition may take a squadron.', validators=[django.core.validators.MinValueValidator(0), django.core.validators.MaxValueValidator(400)], verbose_name='room to grow, in percent'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='permadeath',
            field=models.BooleanField(default=False, help_text='One crew in six dies with its ship.', verbose_name='permanent death'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='points_limit',
            field=models.PositiveIntegerField(blank=True, null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(100000)]),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='round_minutes',
            field=models.PositiveSmallIntegerField(blank=True, help_text='With this, rounds have numbered tables and a clock, in place of deadlines.', null=True, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(600)], verbose_name='minutes in a round'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='scenarios',
            field=models.JSONField(blank=True, default=list, help_text='Rounds take turns through those ticked. Tick none to allow any.'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='season_rounds',
            field=models.PositiveSmallIntegerField(blank=True, default=10, help_text='After the last, the most influence wins.', validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(99)], verbose_name='rounds in the season'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='takes_entries',
            field=models.BooleanField(default=True, help_text='Late joiners play from the next round.', verbose_name='open to new entries'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='top_cut',
            field=models.PositiveSmallIntegerField(blank=True, choices=[(2, 'Top 2'), (4, 'Top 4'), (8, 'Top 8'), (16, 'Top 16')], help_text='Knockout rounds at the end. You can decide on the day.', null=True),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='underdog',
            field=models.BooleanField(default=True, help_text='The weaker squadron hires ships to close the gap.', verbose_name='underdog bonus'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='winning_share',
            field=models.PositiveSmallIntegerField(blank=True, default=60, help_text='Holding it ends the season at once. Blank for none.', null=True, validators=[django.core.validators.MinValueValidator(10), django.core.validators.MaxValueValidator(100)], verbose_name='share of the map that wins, in %'),
        ),
    ]
