from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lists", "0003_edited_under"),
    ]

    operations = [
        migrations.AddField(
            model_name="fleet",
            name="was_measured",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
    ]
