"""What tests and tools share."""

import subprocess
import sys
from pathlib import Path

from retro_chain.replay.reference import references
from retro_chain.runtime.run import Collector, Run
from retro_chain.runtime.script import Script, parse_keys
from retro_chain.storage.folder import data_folder
from retro_chain.storage.library import Library
from retro_chain.system.bundled import DATA

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"
COMMAND = [sys.executable, "-m", "retro_chain"]
REFERENCES = {game.name: game for game in references(rnd="gwbasic")}  # played by PC-BASIC
ORACLE = [sys.executable, str(ROOT / "tests" / "tools" / "oracle.py")]


def listing_path(edition):
    return SHARED / "sources" / f"chain-{edition}.bas"


def oracle(listing, timer, keys):
    """PC-BASIC's checkpoints, as printed."""
    command = [*ORACLE, str(listing), "--timer", str(timer), "--keys", keys]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def start(program, timer, keys, *watchers):
    return Run(program, Script.pinned(timer, parse_keys(keys)), watchers)


def checkpoints(program, timer, keys):
    collector = Collector()
    start(program, timer, keys, collector).finish()
    return collector.checkpoints


def doc_example(page):
    return (ROOT / "docs" / page).read_text().split("```python\n")[1].split("```")[0]


def need_shared():
    """For a tool that cannot work without the listings and the measurements."""
    if not listing_path("1987").exists():
        sys.exit("this tool needs the listings and measurements in ../shared, which is not there")


def reference_path(name):
    return DATA / "reference" / f"{name}.jsonl"


def kept_games():
    """The library's files, the last played first."""
    return [entry.path for entry in Library(data_folder()).entries()]
