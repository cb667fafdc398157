"""Remake data/fingerprints-*.txt from the listings:  python -m tests.tools.fingerprints"""

from retro_chain.listing import EDITIONS
from retro_chain.listing.proofreader import write_table
from tests.helpers.support import ROOT, SHARED, listing_path, need_shared


def numbered(path):
    rows = (row.split(" ", 1) for row in path.read_text().splitlines())
    return {int(number): text for number, text in rows}


def table(edition):
    codes = SHARED / "sources" / "chain-1987-printed-checksums.txt"
    return write_table(
        numbered(listing_path(edition)), numbered(codes) if edition == "1987" else {}
    )


if __name__ == "__main__":
    need_shared()
    for edition in EDITIONS:
        (ROOT / "data" / f"fingerprints-{edition}.txt").write_text(table(edition))
