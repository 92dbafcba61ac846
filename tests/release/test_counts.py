import json

import pytest

from release.counts import COUNTS, PINNED

RELEASED = json.loads(PINNED.read_text("utf-8"))


@pytest.mark.usefixtures("no_plots")
@pytest.mark.parametrize("name", COUNTS)
def test_a_count_is_the_releases(name):
    assert COUNTS[name]() == RELEASED[name]


def test_no_pinned_count_has_been_dropped():
    assert RELEASED.keys() == COUNTS.keys()
