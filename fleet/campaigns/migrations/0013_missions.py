import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('campaigns', '0012_plain_order'),
    ]

    operations = [
        migrations.RenameField(
            model_name='campaign',
            old_name='ended_by_map',
            new_name='ended_by_format',
        ),
        migrations.AddField(
            model_name='briefing',
            name='scenario',
            field=models.CharField(blank=True, max_length=40, verbose_name='key of the round’s mission'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='ended_by_format',
            field=models.BooleanField(default=False, editable=False, verbose_name='finished by one of its format’s endings'),
        ),
        migrations.AddField(
            model_name='campaign',
            name='operation',
            field=models.CharField(blank=True, help_text='The story to fly. The campaign keeps its own copy.', max_length=12),
        ),
        migrations.AddField(
            model_name='fixture',
            name='chapter',
            field=models.CharField(blank=True, max_length=30, verbose_name='key of its chapter, in an operation'),
        ),
        migrations.AlterField(
            model_name='campaign',
            name='scenarios',
            field=models.JSONField(blank=True, default=list, help_text='Rounds take turns through those ticked. Tick none to allow any.', verbose_name='missions'),
        ),
        migrations.AlterField(
            model_name='entry',
            name='computer',
            field=models.BooleanField(default=False, verbose_name='flown by the computer'),
        ),
        migrations.AlterField(
            model_name='entry',
            name='status',
            field=models.CharField(choices=[('waiting', 'Not yet admitted'), ('active', 'Playing'), ('dropped', 'Dropped out'), ('removed', 'Removed'), ('neutral', 'Raised afresh for each game')], default='waiting', max_length=7),
        ),
        migrations.AlterField(
            model_name='fixture',
            name='scenario',
            field=models.CharField(max_length=40, verbose_name='key of its mission'),
        ),
        migrations.CreateModel(
            name='MissionCopy',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=40, verbose_name='id of its original, or key of its chapter')),
                ('name', models.CharField(max_length=60)),
                ('content', models.JSONField()),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='missions', to='campaigns.campaign')),
            ],
            options={
                'verbose_name_plural': 'mission copies',
                'ordering': ['pk'],
            },
        ),
        migrations.AddField(
            model_name='fixture',
            name='mission',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='campaigns.missioncopy'),
        ),
    ]
