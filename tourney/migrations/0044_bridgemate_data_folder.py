from django.db import migrations, models

import tourney.models.club


class Migration(migrations.Migration):
    dependencies = [
        ("tourney", "0043_finish_meetings"),
    ]

    operations = [
        migrations.AddField(
            model_name="bridgematerun",
            name="data_folder",
            field=models.TextField(default=tourney.models.club.this_data_folder),
        ),
    ]
