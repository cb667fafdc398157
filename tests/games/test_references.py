"""A reference result is never edited to fit the code."""

from hashlib import sha256

import pytest

from tests.helpers.support import ROOT


@pytest.mark.parametrize(
    ("patterns", "count", "digest"),
    [
        (["data/reference/*.jsonl"], 16, "7640bb576cd6584249c06b5fc0ca725c"),
        (["data/ibm-pc/*.jsonl", "tests/measurements/*"], 8, "64d4262001e6fbf82f46de74a5b6bd68"),
    ],
)
def test_the_bundled_results_are_as_they_were_measured(patterns, count, digest):
    paths = [path for pattern in patterns for path in sorted(ROOT.glob(pattern))]
    assert len(paths) == count
    assert sha256(b"".join(path.read_bytes() for path in paths)).hexdigest().startswith(digest)
