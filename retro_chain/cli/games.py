"""retro-chain games"""

import json
from argparse import Namespace
from collections.abc import Iterator

from retro_chain.cli.terminal import progress
from retro_chain.storage.folder import data_folder
from retro_chain.storage.library import HEADINGS, Entry, Library, Summary, summarise
from retro_chain.system.text import printable

_ROW_WIDTH = 64


def main(args: Namespace) -> int:
    library = Library(data_folder())
    if args.json:
        entries = library.entries()
        later = library.continuations(entries)
        files = [
            _as_json(entry, summary, later.get(entry)) for entry, summary in _summaries(entries)
        ]
        print(json.dumps(files, indent=2))
    elif not (games := list(_summaries(list(library.games())))):
        print(printable(f"No game has been kept in {library.folder} yet."))
    else:
        print(f"{HEADINGS:{_ROW_WIDTH}}File")
        for entry, summary in games:
            print(printable(f"{summary.row(entry):{_ROW_WIDTH - 1}} {entry.file}"))
    return 0


def _summaries(entries: list[Entry]) -> Iterator[tuple[Entry, Summary]]:
    with progress("Reading game") as report:
        for number, entry in enumerate(entries, 1):
            report(number, len(entries))
            if summary := summarise(entry):
                yield entry, summary


def _as_json(entry: Entry, summary: Summary, later: Entry | None) -> dict[str, object]:
    return {
        "file": entry.file,
        "date": entry.date.isoformat(),
        "game": summary.game,
        **summary.standing._asdict(),
        "continued_in": later.file if later else None,
    }
