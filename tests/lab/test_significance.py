"""The expected figures are SciPy's, from `binomtest`."""

import pytest

from faceup_lab.evaluation.significance import holm, sign_test, wilson_interval


@pytest.mark.parametrize(
    ("won", "played", "interval"),
    [(0, 10, (0, 0.277533)), (3, 10, (0.107791, 0.603222)), (10, 10, (0.722467, 1))],
)
def test_wilsons_interval(won, played, interval):
    assert wilson_interval(won, played) == pytest.approx(interval, abs=1e-6)


@pytest.mark.parametrize(
    ("one", "other", "p_value"),
    [
        (0, 0, 1),
        (0, 5, 0.0625),
        (6, 0, 0.03125),
        (12, 31, 0.005402),
        (7, 7, 1),
        (4900, 5100, 0.046586),
    ],
)
def test_the_sign_test(one, other, p_value):
    assert sign_test(one, other) == pytest.approx(p_value, abs=1e-6)


def test_holms_allowance_keeps_the_order():
    assert holm([0.04, 0.01, 0.6, 0.03]) == pytest.approx([0.09, 0.04, 0.6, 0.09])
