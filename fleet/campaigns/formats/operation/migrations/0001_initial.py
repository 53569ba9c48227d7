import battles.ownership
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('campaigns', '0013_missions'),
        ('members', '0002_plain_order'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='OperationCopy',
            fields=[
                ('campaign', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='campaigns.campaign')),
                ('original', models.CharField(max_length=12, verbose_name='id of the original')),
                ('content', models.JSONField()),
            ],
            options={
                'verbose_name_plural': 'operation copies',
            },
        ),
        migrations.CreateModel(
            name='Operation',
            fields=[
                ('id', models.CharField(default=battles.ownership.new_id, editable=False, max_length=12, primary_key=True, serialize=False)),
                ('game', models.CharField(max_length=20)),
                ('created', models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ('revision', models.PositiveIntegerField(default=0, editable=False)),
                ('visibility', models.CharField(choices=[('private', 'Private'), ('unlisted', 'Anyone with the link'), ('public', 'Public')], default='private', max_length=8)),
                ('share_key', models.CharField(blank=True, editable=False, max_length=22)),
                ('hidden', models.BooleanField(default=False, help_text='Hidden by a site administrator: only its owner can see it.')),
                ('name', models.CharField(max_length=60)),
                ('credit', models.CharField(blank=True, editable=False, max_length=250)),
                ('content', models.JSONField(help_text='Its file.')),
                ('clubs', models.ManyToManyField(blank=True, editable=False, related_name='+', to='members.club')),
                ('owner', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['name__plain', 'created'],
                'indexes': [models.Index(fields=['visibility', '-created'], name='operation_o_visibil_69a9dd_idx')],
            },
        ),
    ]
