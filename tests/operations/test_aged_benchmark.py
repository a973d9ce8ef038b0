"""A new route or column that the benchmark does not know fails here, and not in an hour's run."""

from benchmarks.service.aged import history, routes
from benchmarks.service.aged.fixtures import Fixtures
from benchmarks.service.aged.recipes import RECIPES
from tests.support.scenes import derived_before_and_after_a_rebuild


def test_the_aged_site_can_be_built_and_every_route_filled_in(db):
    history.fill(scale=0.001)
    built, rebuilt = derived_before_and_after_a_rebuild()
    assert built == rebuilt
    data, visits = Fixtures("http://127.0.0.1"), list(routes.visits())
    assert {visit.name for visit in visits} > set(RECIPES)
    for visit in visits:
        if visit.name not in RECIPES:
            assert callable(visit.prepare(data))
