from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("designs", "0002_plain_order"),
    ]

    operations = [
        migrations.AddField(
            model_name="design",
            name="adjust",
            field=models.SmallIntegerField(db_default=0, default=0, editable=False),
        ),
    ]
