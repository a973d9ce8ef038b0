from django.db import migrations, models

RENAME = "ALTER TABLE leaderboards_{} RENAME COLUMN {}_id TO {}_id"


class Migration(migrations.Migration):
    """Renames two columns in place, which takes no longer on a big table.

    Left to itself, Django would copy the table on SQLite, check every foreign key again on
    PostgreSQL, and rebuild the indexes on both.
    """

    dependencies = [("leaderboards", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.RunSQL(
                    [RENAME.format(table, "board", "leaderboard")],
                    [RENAME.format(table, "leaderboard", "board")],
                )
                for table in ("entry", "bucket")
            ],
            state_operations=[
                migrations.RemoveConstraint("bucket", "one_bucket"),
                migrations.RemoveConstraint("entry", "one_entry"),
                migrations.RemoveIndex("entry", "entry_order"),
                migrations.RenameField("bucket", "board", "leaderboard"),
                migrations.RenameField("entry", "board", "leaderboard"),
                migrations.AddConstraint(
                    "bucket",
                    models.UniqueConstraint(fields=["leaderboard", "floor"], name="one_bucket"),
                ),
                migrations.AddConstraint(
                    "entry",
                    models.UniqueConstraint(fields=["player", "leaderboard"], name="one_entry"),
                ),
                migrations.AddIndex(
                    "entry",
                    models.Index(
                        fields=["leaderboard", "score", "achieved_at", "player"], name="entry_order"
                    ),
                ),
                migrations.AlterField(
                    "entry",
                    "win",
                    models.ForeignKey(
                        "leaderboards.win",
                        models.CASCADE,
                        null=True,
                        help_text="On a day's leaderboard.",
                    ),
                ),
            ],
        )
    ]
