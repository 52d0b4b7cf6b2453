from typing import Any

from django.db import migrations, models


def forget_reports(apps: Any, schema_editor: Any) -> None:
    """They lack figures that the pages need, and are computed again at the next look."""
    apps.get_model("agreement", "StoredReport").objects.all().delete()


class Migration(migrations.Migration):
    dependencies = [("agreement", "0001_initial")]

    operations = [
        migrations.AddField("storedreport", "differences", models.JSONField(default=dict)),
        migrations.AddField("storedreport", "rules", models.JSONField(default=dict)),
        migrations.RunPython(forget_reports, migrations.RunPython.noop),
    ]
