import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('battles', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='SentForm',
            fields=[
                ('id', models.CharField(max_length=64, primary_key=True, serialize=False, verbose_name='digest of its token and input')),
                ('sent', models.DateTimeField(default=django.utils.timezone.now)),
                ('led_to', models.TextField(blank=True)),
                ('session', models.CharField(blank=True, max_length=40, verbose_name='key of the session that it began')),
            ],
        ),
    ]
