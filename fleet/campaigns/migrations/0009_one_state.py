import django.db.models.functions.comparison
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0008_fill_fixture_states'),
    ]

    operations = [
        migrations.RemoveField(
            model_name='fixture',
            name='fought',
        ),
        migrations.RemoveField(
            model_name='fixture',
            name='queued',
        ),
        migrations.AddIndex(
            model_name='fixture',
            index=models.Index(fields=['campaign', 'state'], name='campaigns_f_campaig_2ab3ae_idx'),
        ),
        migrations.AddConstraint(
            model_name='fixture',
            constraint=models.UniqueConstraint(django.db.models.functions.comparison.Least('a', 'b'), django.db.models.functions.comparison.Greatest('a', 'b'), condition=models.Q(('meeting__gt', 0), ('state__in', ['open', 'table', 'browser', 'engine'])), name='one_unreported_game_a_pair'),
        ),
    ]
