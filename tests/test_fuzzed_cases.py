"""Inputs that once broke a reader. Each is now read, or refused."""

import pytest

from tests.helpers import ROOT
from tools.readers import READERS

CASES = sorted((ROOT / "tests/cases/fuzzed").iterdir())


@pytest.mark.parametrize("case", CASES, ids=lambda path: path.name[:24])
def test_the_reader_returns_or_refuses(case):
    assert READERS[case.name.partition(".")[0]](case.read_bytes()) is None
