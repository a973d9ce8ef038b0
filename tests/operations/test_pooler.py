"""FaceUp behind a real PgBouncer."""

import psycopg
import pytest

from tests.operations.host import Serving, inside, migrated_install, new_install
from tests.operations.servers import PgBouncer
from tests.support import stack
from tests.support.callers import Caller
from tests.support.site import assert_no_errors

pytestmark = [pytest.mark.real_stack, pytest.mark.slow]


def pooler(**settings):
    return PgBouncer(stack.shared_servers()[0], **settings)


def pooled_install(bouncer):
    install = new_install("postgresql", REDIS_URL=stack.shared_servers()[1].new_database())
    direct = install["DATABASE_URL"]
    return {**install, "DATABASE_URL": bouncer.in_front_of(direct)}, direct


def assert_nothing_is_left_behind(install):
    with psycopg.connect(install["DATABASE_URL"], autocommit=True) as client:
        locks = "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND database = "
        locks += "(SELECT oid FROM pg_database WHERE datname = current_database())"
        assert client.execute(locks).fetchone() == (0,)
        state = "SELECT current_setting('search_path'), current_setting('row_security')"
        seen = {client.execute(state, prepare=False).fetchone() for _ in range(20)}
        assert seen == {('"$user", public', "on")}


@pytest.mark.parametrize(
    "settings", [{"default_pool_size": 1}, {"min_pool_size": 3, "server_round_robin": 1}], ids=str
)
def test_in_transaction_mode_no_job_harms_the_site(settings, tmp_path):
    file = tmp_path / "site.zip"
    with pooler(pool_mode="transaction", **settings) as bouncer:
        install, direct = pooled_install(bouncer)
        first, second = Serving(install, "--web-only"), Serving(install, "--web-only")
        with first, second:
            bot = Caller(first.url)
            attempt = bot.move(bot.start(seed="1"), "draw")
            steps = """[
                refusal_of('backup', file),
                refusal_of('backup', file, DIRECT_DATABASE_URL=pooled),
                output_of('backup', file, DIRECT_DATABASE_URL=direct),
            ]"""
            urls = {"pooled": install["DATABASE_URL"], "direct": direct}
            *refusals, _ = inside(install, steps, file=file, **urls)
            assert all("Set FACEUP_DIRECT_DATABASE_URL" in each for each in refusals)
            assert_nothing_is_left_behind(install)
            assert bot.move(attempt, "draw")["version"] == 2
            assert_no_errors(first.output + second.output)

        copy, _ = pooled_install(bouncer)
        steps = """[
            output_of('restore', file),
            version_and_log(attempt),
            len([*Player.objects.iterator(chunk_size=1)]),
        ]"""
        assert inside(copy, steps, file=file, attempt=attempt["id"])[1:] == [[1, 1], 1]
        assert_nothing_is_left_behind(copy)


def test_a_pooler_in_session_mode_needs_no_direct_url_and_a_wrong_one_is_refused(tmp_path):
    with pooler(pool_mode="session") as bouncer:
        install = migrated_install("postgresql")
        pooled = bouncer.in_front_of(install["DATABASE_URL"])
        install["DATABASE_URL"] = pooled
        steps = "[refusal_of('backup', file, DIRECT_DATABASE_URL=other), output_of('backup', file)]"
        other = stack.shared_servers()[0].new_database()
        refusal, output = inside(install, steps, file=tmp_path / "a.zip", other=other)
        assert "different databases" in refusal
        assert "Backed up" in output
