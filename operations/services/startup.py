"""What a server, a worker or a command makes sure of before it touches the database."""

from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from games.models import DayTurn
from games.services import day_zone
from operations import schema
from operations.errors import CannotStart
from operations.services import secret_key


def require_own_database() -> None:
    require_known_version()
    if not secret_key.is_the_sites():
        raise _wrong_key()
    if DayTurn._meta.db_table in connection.introspection.table_names():
        day_zone.read()


def require_known_version() -> None:
    schema.require_connection()
    if later := schema.unknown_migration(MigrationRecorder(connection).applied_migrations()):
        raise CannotStart(
            f"the database is from a later FaceUp, with migration {later}, and nothing was "
            "changed. Run that version again. To go back to this one, restore a backup from "
            "before the upgrade into a new data folder or an empty database."
        )


def claim_database() -> None:
    """The first server to start on a migrated database decides which key it belongs with.

    The last to start decides in which zone the days will turn.
    """
    if not secret_key.remember():
        raise _wrong_key()
    day_zone.keep(settings.DAY_ZONE)


def _wrong_key() -> CannotStart:
    cause = (
        f"FACEUP_SECRET_KEY is not set, and {file} does not hold this site's secret key. "
        "Set the variable as it was before, or put the site's own file back."
        if (file := settings.SECRET_KEY_FILE)
        else "FACEUP_SECRET_KEY is not this site's secret key. "
        "Set it as it was before, or unset it if the site has used its secret-key file."
    )
    return CannotStart(
        f"{cause} Nothing was changed. A backup holds the key: unzip -p FILE secret-key. "
        "To change the key on purpose, stop the site and run: faceup manage change_key"
    )
