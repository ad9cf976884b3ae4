import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tourney.models.phones


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="AccessLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("token_hash", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="Club",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(default="", max_length=120)),
                ("number", models.CharField(blank=True, default="", max_length=30)),
                ("rules", models.CharField(default="acbl", max_length=10)),
                ("drop_zero", models.BooleanField(default=False)),
                ("making", models.BooleanField(default=False)),
                ("phone_travellers", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=120)),
                (
                    "kind",
                    models.CharField(
                        choices=[("pairs", "Pairs"), ("teams", "Teams"), ("individual", "Individual")],
                        default="pairs",
                        max_length=20,
                    ),
                ),
                ("method", models.CharField(default="matchpoints", max_length=20)),
                ("rules", models.JSONField()),
                ("strata", models.JSONField(default=list)),
                ("handicapped", models.BooleanField(default=False)),
                ("is_demo", models.BooleanField(default=False)),
                ("removed", models.BooleanField(default=False)),
                ("fingerprint", models.CharField(blank=True, db_index=True, max_length=64)),
            ],
        ),
        migrations.CreateModel(
            name="PhoneEntry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("phone", models.CharField(max_length=64)),
                ("request_id", models.CharField(max_length=64, unique=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("round", models.PositiveSmallIntegerField()),
                ("slot", models.CharField(max_length=40)),
                ("board", models.PositiveSmallIntegerField()),
                ("seats", models.JSONField()),
                ("text", models.CharField(max_length=32)),
                ("version", models.PositiveIntegerField(null=True)),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100)),
                ("search_key", models.TextField(db_index=True)),
                ("member_number", models.CharField(blank=True, db_index=True, max_length=30)),
                (
                    "status",
                    models.CharField(
                        choices=[("member", "Member"), ("visitor", "Visitor"), ("former", "No longer plays here")],
                        default="member",
                        max_length=10,
                    ),
                ),
                ("masterpoints", models.DecimalField(decimal_places=2, max_digits=9, null=True)),
                ("former_names", models.JSONField(default=list)),
                ("former_numbers", models.JSONField(default=list)),
                ("hidden", models.BooleanField(default=False)),
                ("is_demo", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["search_key", "id"],
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("date", models.DateField(null=True)),
                ("drawn_after", models.PositiveSmallIntegerField(default=0)),
                ("drawn_from", models.JSONField(default=dict)),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="SavedMovement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=120)),
                ("pairs", models.PositiveSmallIntegerField(db_index=True)),
                ("seatings", models.JSONField()),
                ("version", models.PositiveIntegerField(default=0)),
            ],
            options={
                "ordering": ["pairs", "name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Scorepad",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("token", models.CharField(max_length=64, unique=True)),
                ("laws", models.CharField(max_length=20)),
                ("non_dealers_vulnerable", models.BooleanField(default=False)),
                ("ns_names", models.CharField(blank=True, max_length=40)),
                ("ew_names", models.CharField(blank=True, max_length=40)),
                ("steps", models.JSONField(default=list)),
                ("version", models.PositiveIntegerField(default=0)),
                ("last_change", models.CharField(blank=True, max_length=40)),
                ("source", models.CharField(db_index=True, max_length=64)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("used_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Section",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("letter", models.CharField(blank=True, max_length=20)),
                ("uid", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("pool", models.CharField(blank=True, max_length=20)),
                ("ranking", models.CharField(blank=True, max_length=20)),
                ("movement_key", models.CharField(blank=True, max_length=80)),
                ("movement_name", models.CharField(blank=True, max_length=120)),
                ("movement_notes", models.JSONField(default=list)),
            ],
            options={
                "ordering": ["letter"],
            },
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(blank=True, max_length=100)),
                ("seed", models.PositiveSmallIntegerField(null=True)),
                ("stratum", models.CharField(blank=True, max_length=20)),
                ("handicap", models.DecimalField(decimal_places=2, max_digits=5, null=True)),
                ("eligible", models.BooleanField(default=True)),
                ("note", models.TextField(blank=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="entrants", to="tourney.event"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Competition",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=120)),
                ("first_day", models.DateField()),
                ("last_day", models.DateField()),
                ("weekdays", models.JSONField(default=list)),
                ("words", models.CharField(blank=True, max_length=120)),
                ("best", models.PositiveSmallIntegerField(null=True)),
                ("minimum", models.PositiveSmallIntegerField(default=1)),
                ("handicapped", models.BooleanField(default=False)),
                ("by_pair", models.BooleanField(default=False)),
                ("is_demo", models.BooleanField(default=False)),
                ("left_out", models.ManyToManyField(related_name="+", to="tourney.event")),
            ],
            options={
                "ordering": ["-last_day", "name", "id"],
            },
        ),
        migrations.CreateModel(
            name="Match",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("boards", models.JSONField(default=list)),
                ("length", models.PositiveSmallIntegerField(default=0)),
                ("home_table", models.PositiveSmallIntegerField(default=0)),
                ("away_table", models.PositiveSmallIntegerField(default=0)),
                ("position", models.PositiveSmallIntegerField(default=0)),
                ("segment", models.PositiveSmallIntegerField(default=1)),
                ("three_way", models.BooleanField(default=False)),
                ("halved", models.BooleanField(default=False)),
                ("span", models.PositiveSmallIntegerField(default=1)),
                ("date", models.DateField(null=True)),
                ("home_result", models.DecimalField(decimal_places=2, max_digits=7, null=True)),
                ("away_result", models.DecimalField(decimal_places=2, max_digits=7, null=True)),
                ("home_awarded", models.DecimalField(decimal_places=2, max_digits=7, null=True)),
                ("away_awarded", models.DecimalField(decimal_places=2, max_digits=7, null=True)),
                ("home_carry_over", models.DecimalField(decimal_places=2, max_digits=7, null=True)),
                ("away_carry_over", models.DecimalField(decimal_places=2, max_digits=7, null=True)),
                ("home_penalty", models.DecimalField(decimal_places=2, max_digits=7, null=True)),
                ("away_penalty", models.DecimalField(decimal_places=2, max_digits=7, null=True)),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "away",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="tourney.entrant"
                    ),
                ),
                (
                    "home",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="tourney.entrant"
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="matches", to="tourney.round"
                    ),
                ),
            ],
            options={
                "ordering": ["round__number", "position", "segment", "id"],
            },
        ),
        migrations.CreateModel(
            name="Dispute",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("reason", models.CharField(max_length=200)),
                ("settled_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "entry",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="dispute", to="tourney.phoneentry"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Seating",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("round", models.PositiveSmallIntegerField()),
                ("table", models.PositiveSmallIntegerField()),
                ("boards", models.JSONField()),
                (
                    "ew",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tourney.entrant"
                    ),
                ),
                (
                    "ns",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tourney.entrant"
                    ),
                ),
                (
                    "south",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tourney.entrant"
                    ),
                ),
                (
                    "west",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tourney.entrant"
                    ),
                ),
                (
                    "section",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="seatings", to="tourney.section"
                    ),
                ),
            ],
            options={
                "ordering": ["round", "table"],
            },
        ),
        migrations.AddField(
            model_name="round",
            name="section",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="rounds", to="tourney.section"
            ),
        ),
        migrations.CreateModel(
            name="Place",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.CharField(max_length=48)),
                ("field", models.CharField(default="all", max_length=10)),
                ("stationary_table", models.PositiveSmallIntegerField(null=True)),
                ("withdrawn", models.BooleanField(default=False)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="places", to="tourney.entrant"
                    ),
                ),
                (
                    "section",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="places", to="tourney.section"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Session",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField(default=1)),
                ("date", models.DateField(db_index=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("playing", "Playing"),
                            ("provisional", "Provisional"),
                            ("final", "Final"),
                        ],
                        default="draft",
                        max_length=12,
                    ),
                ),
                (
                    "carry",
                    models.CharField(
                        choices=[("none", "None"), ("full", "Full"), ("half", "Half")], default="none", max_length=8
                    ),
                ),
                ("maximum", models.PositiveIntegerField(default=0)),
                ("tables_beside", models.PositiveIntegerField(default=0)),
                ("show_travellers", models.BooleanField(default=False)),
                ("hands_published", models.BooleanField(default=False)),
                ("revision", models.PositiveIntegerField(default=0)),
                ("revised_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sessions", to="tourney.event"
                    ),
                ),
            ],
            options={
                "ordering": ["-date", "-event_id", "-number"],
            },
        ),
        migrations.AddField(
            model_name="section",
            name="session",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="sections", to="tourney.session"
            ),
        ),
        migrations.CreateModel(
            name="Schedule",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "format",
                    models.CharField(
                        choices=[
                            ("swiss", "Swiss"),
                            ("round-robin", "Round robin"),
                            ("knockout", "Knockout"),
                            ("multiple", "Multiple teams"),
                            ("imported", "Matches from a file"),
                        ],
                        max_length=12,
                    ),
                ),
                ("boards", models.PositiveSmallIntegerField(default=0)),
                ("rounds", models.PositiveSmallIntegerField(default=0)),
                (
                    "odd",
                    models.CharField(
                        choices=[
                            ("short", "A three-way over one round, in half-length matches"),
                            ("long", "A three-way over two rounds"),
                            ("bye", "A bye"),
                        ],
                        default="short",
                        max_length=5,
                    ),
                ),
                ("seeded", models.BooleanField(default=False)),
                ("in_arrears", models.BooleanField(default=False)),
                ("meetings", models.PositiveSmallIntegerField(default=1)),
                ("days_apart", models.PositiveSmallIntegerField(default=0)),
                ("segments", models.PositiveSmallIntegerField(default=1)),
                ("same_deals", models.BooleanField(default=True)),
                (
                    "session",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="schedule", to="tourney.session"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Publication",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveIntegerField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("playing", "Playing"),
                            ("provisional", "Provisional"),
                            ("final", "Final"),
                        ],
                        max_length=12,
                    ),
                ),
                ("standings", models.JSONField()),
                ("changes", models.JSONField(default=list)),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="publications", to="tourney.session"
                    ),
                ),
            ],
            options={
                "ordering": ["-revision"],
            },
        ),
        migrations.CreateModel(
            name="PlayingDirector",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "entrant",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, related_name="+", to="tourney.entrant"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="playing_directors",
                        to="tourney.session",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HandRecord",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("deal", models.CharField(max_length=69)),
                ("dealer", models.CharField(max_length=1)),
                ("double_dummy", models.CharField(blank=True, db_index=True, max_length=20)),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="hand_records", to="tourney.session"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Finish",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("rank", models.PositiveIntegerField(null=True)),
                ("tied", models.BooleanField(default=False)),
                ("field_size", models.PositiveIntegerField()),
                ("boards", models.PositiveIntegerField()),
                ("score", models.FloatField()),
                ("percent", models.FloatField(null=True)),
                ("handicap_percent", models.FloatField(null=True)),
                ("masterpoints", models.FloatField(null=True)),
                ("number", models.CharField(default="", max_length=48)),
                ("declared", models.PositiveIntegerField(default=0)),
                ("made", models.PositiveIntegerField(default=0)),
                ("earned_declaring", models.FloatField(default=0)),
                ("defended", models.PositiveIntegerField(default=0)),
                ("beaten", models.PositiveIntegerField(default=0)),
                ("earned_defending", models.FloatField(default=0)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="finishes", to="tourney.entrant"
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="finishes", to="tourney.session"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Clock",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("minutes", models.PositiveSmallIntegerField()),
                ("warning", models.PositiveSmallIntegerField(default=3)),
                ("move", models.PositiveSmallIntegerField(default=60)),
                ("automatic", models.BooleanField(default=False)),
                ("round", models.PositiveSmallIntegerField(default=1)),
                ("left", models.FloatField()),
                ("running_since", models.DateTimeField(null=True)),
                (
                    "session",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="clock", to="tourney.session"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Board",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("number", models.PositiveSmallIntegerField()),
                ("marking", models.CharField(blank=True, max_length=4)),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="boards", to="tourney.session"
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Adjustment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("points", models.DecimalField(decimal_places=2, max_digits=9)),
                ("reason", models.CharField(blank=True, max_length=300)),
                ("carry_over", models.BooleanField(default=False)),
                ("out_of", models.DecimalField(decimal_places=2, default=0, max_digits=9)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="tourney.entrant"
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="adjustments", to="tourney.session"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="TableLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("table", models.PositiveSmallIntegerField()),
                ("token", models.CharField(default=tourney.models.phones.new_token, max_length=64, unique=True)),
                (
                    "section",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="table_links", to="tourney.section"
                    ),
                ),
            ],
            options={
                "ordering": ["table"],
            },
        ),
        migrations.AddField(
            model_name="phoneentry",
            name="link",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="tourney.tablelink"
            ),
        ),
        migrations.CreateModel(
            name="DirectorCall",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("request_id", models.CharField(max_length=64, unique=True)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("note", models.TextField(blank=True)),
                ("answered_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "link",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="calls", to="tourney.tablelink"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Traveller",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("versions", models.JSONField(default=dict)),
                (
                    "board",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="travellers", to="tourney.board"
                    ),
                ),
                (
                    "section",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="travellers", to="tourney.section"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TravellerLine",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slot", models.CharField(max_length=40)),
                ("round", models.PositiveSmallIntegerField(default=0)),
                ("table", models.PositiveSmallIntegerField(default=0)),
                ("score", models.TextField(blank=True)),
                ("play", models.CharField(blank=True, max_length=32)),
                ("lead", models.CharField(blank=True, max_length=2)),
                ("reason", models.CharField(blank=True, max_length=300)),
                ("absent", models.JSONField(default=list)),
                ("cards", models.JSONField(null=True)),
                ("version", models.PositiveIntegerField(default=1)),
                ("filed", models.JSONField(null=True)),
                (
                    "ew",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="tourney.entrant"
                    ),
                ),
                (
                    "ns",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="tourney.entrant"
                    ),
                ),
                (
                    "south",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="tourney.entrant"
                    ),
                ),
                (
                    "traveller",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lines", to="tourney.traveller"
                    ),
                ),
                (
                    "west",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.RESTRICT, related_name="+", to="tourney.entrant"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="CorrectionRequest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("board", models.PositiveSmallIntegerField()),
                ("version", models.PositiveIntegerField()),
                ("wanted", models.CharField(blank=True, max_length=40)),
                ("asker", models.CharField(max_length=100)),
                ("message", models.CharField(blank=True, max_length=500)),
                ("source", models.CharField(db_index=True, max_length=64)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "state",
                    models.CharField(
                        choices=[("waiting", "Waiting"), ("accepted", "Accepted"), ("declined", "Declined")],
                        db_index=True,
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("decided_by", models.CharField(blank=True, max_length=150)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tourney.entrant"
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="correction_requests",
                        to="tourney.session",
                    ),
                ),
                (
                    "line",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tourney.travellerline",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("revision", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("result", "Result"),
                            ("correction", "Correction"),
                            ("ruling", "Ruling"),
                            ("names", "Names"),
                            ("state", "State"),
                            ("setup", "Setup"),
                        ],
                        max_length=12,
                    ),
                ),
                ("summary", models.TextField()),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("who", models.CharField(max_length=150)),
                ("how", models.CharField(max_length=20)),
                ("why", models.CharField(blank=True, max_length=300)),
                ("request_id", models.CharField(max_length=64, null=True, unique=True)),
                ("version", models.PositiveIntegerField(null=True)),
                ("before", models.TextField(blank=True)),
                ("after", models.TextField(blank=True)),
                ("undo", models.JSONField(null=True)),
                (
                    "undoes",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="undone_by",
                        to="tourney.change",
                    ),
                ),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="tourney.session"
                    ),
                ),
                (
                    "line",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="tourney.travellerline",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveSmallIntegerField()),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="members", to="tourney.entrant"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="memberships", to="tourney.player"
                    ),
                ),
            ],
            options={
                "ordering": ["position"],
                "constraints": [
                    models.UniqueConstraint(fields=("entrant", "position"), name="one_member_per_position")
                ],
            },
        ),
        migrations.CreateModel(
            name="LineUp",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("side", models.CharField(max_length=2)),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="tourney.entrant"
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="lineups", to="tourney.match"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT, related_name="lineups", to="tourney.player"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "constraints": [models.UniqueConstraint(fields=("match", "player"), name="one_seat_per_match")],
            },
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(("home", models.F("away")), _negated=True), name="two_sides_to_a_match"
            ),
        ),
        migrations.AddConstraint(
            model_name="seating",
            constraint=models.UniqueConstraint(fields=("section", "round", "table"), name="one_seating_per_table"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(fields=("section", "number"), name="one_round_per_number"),
        ),
        migrations.AddConstraint(
            model_name="place",
            constraint=models.UniqueConstraint(fields=("section", "entrant"), name="one_place_per_entrant"),
        ),
        migrations.AddConstraint(
            model_name="session",
            constraint=models.UniqueConstraint(fields=("event", "number"), name="one_session_per_number"),
        ),
        migrations.AddConstraint(
            model_name="section",
            constraint=models.UniqueConstraint(fields=("session", "letter"), name="one_section_per_letter"),
        ),
        migrations.AddConstraint(
            model_name="publication",
            constraint=models.UniqueConstraint(fields=("session", "revision"), name="one_publication_per_revision"),
        ),
        migrations.AddConstraint(
            model_name="playingdirector",
            constraint=models.UniqueConstraint(fields=("session", "user"), name="one_seat_per_director"),
        ),
        migrations.AddConstraint(
            model_name="handrecord",
            constraint=models.UniqueConstraint(fields=("session", "number"), name="one_deal_per_board"),
        ),
        migrations.AddConstraint(
            model_name="finish",
            constraint=models.UniqueConstraint(fields=("session", "entrant"), name="one_finish_per_entrant"),
        ),
        migrations.AddConstraint(
            model_name="board",
            constraint=models.UniqueConstraint(fields=("session", "number"), name="one_board_per_number"),
        ),
        migrations.AddConstraint(
            model_name="tablelink",
            constraint=models.UniqueConstraint(fields=("section", "table"), name="one_link_per_table"),
        ),
        migrations.AddConstraint(
            model_name="traveller",
            constraint=models.UniqueConstraint(fields=("board", "section"), name="one_traveller_per_section"),
        ),
        migrations.AddConstraint(
            model_name="travellerline",
            constraint=models.UniqueConstraint(fields=("traveller", "slot"), name="one_line_per_slot"),
        ),
        migrations.AddConstraint(
            model_name="travellerline",
            constraint=models.CheckConstraint(
                condition=models.Q(("ns", models.F("ew")), _negated=True), name="two_sides_to_a_line"
            ),
        ),
    ]
