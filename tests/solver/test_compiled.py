"""What the solver relies on in Numba, whose pinned range may be raised only while these pass."""

import os
import shutil
import subprocess
import sys
from importlib.metadata import requires
from pathlib import Path

import numba
import numpy as np
import pytest
from numba.core.caching import InTreeCacheLocator
from packaging.requirements import Requirement

from faceup_engine import GAMES
from faceup_solver import compiled, expansion, search
from faceup_solver.cache_check import CHECKSUM_FILE, checked_cache
from faceup_solver.process import IMPORT_ROOT


def test_the_private_option_turns_reference_counts_off():
    def make_array():
        return np.zeros(2).size

    # Numba's run-time both allocates and counts, so where it cannot allocate it is absent.
    assert numba.njit(make_array)() == 2
    uncounted = compiled.helper(make_array)
    with pytest.raises(numba.TypingError, match="zeros"):
        numba.njit(lambda: uncounted())()


def test_no_numba_that_these_tests_have_not_met_can_be_installed():
    major, minor = map(int, numba.__version__.split(".")[:2])
    ranges = [each for each in map(Requirement, requires("faceup")) if each.name == "numba"]
    allowed = next(each.specifier for each in ranges if not each.marker)
    assert numba.__version__ in allowed
    assert f"{major}.{minor + 1}.0" not in allowed


@pytest.mark.parametrize("name", ["a.nbi", "a.1.nbc", CHECKSUM_FILE])
@pytest.mark.parametrize("damaged", [b"", b"co", b"c\0\0e"])
def test_a_cache_is_kept_until_any_of_it_is_damaged(name, damaged, tmp_path):
    files = [tmp_path / "a.nbi", tmp_path / "a.1.nbc"]
    with checked_cache(str(tmp_path)):
        for file in files:
            file.write_bytes(b"code")
    with checked_cache(str(tmp_path)):
        assert all(map(Path.exists, files))
    (tmp_path / name).write_bytes(damaged)
    with checked_cache(str(tmp_path)):
        assert not any(map(Path.exists, files))


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs flock")
def test_of_two_processes_that_start_together_on_a_damaged_cache_one_compiles(tmp_path):
    search.prepare(GAMES["saratoga"])
    own = Path(expansion.expand.stats.cache_path)
    copy = tmp_path / "new" / InTreeCacheLocator.get_suitable_cache_subpath(expansion.__file__)
    for index in shutil.copytree(own, copy).glob("*.nbi"):
        index.write_bytes(b"")
    script = (
        "from faceup_engine.variants import SARATOGA\n"
        "from faceup_solver import expansion, search\n"
        "search.prepare(SARATOGA); print(len(expansion.expand.stats.cache_misses))"
    )
    options = {"env": {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / "new")}, "cwd": IMPORT_ROOT}
    pair = [
        subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, **options)
        for _ in range(2)
    ]
    assert sorted(int(each.communicate()[0]) for each in pair) == [0, 1]
