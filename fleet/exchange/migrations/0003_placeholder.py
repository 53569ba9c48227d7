from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("exchange", "0002_imports")]

    operations = [migrations.RenameField("import", "stand_in", "placeholder")]
