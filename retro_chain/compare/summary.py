"""A comparison in words, for the terminal and the report alike."""

import os
from collections.abc import Iterator

from retro_chain.compare.blame import Correction, corrections
from retro_chain.compare.chain import ABOUT_2014, MEANING, UNREACHABLE
from retro_chain.compare.comparison import Comparison
from retro_chain.compare.lockstep import (
    COLOURS,
    CURSOR,
    RND,
    SCREEN,
    SHIFT_KEYS,
    THEN,
    Difference,
    Mismatch,
    Tally,
)
from retro_chain.listing.proofreader import published
from retro_chain.listing.tidying import shown
from retro_chain.machine.rnd import IBM
from retro_chain.system.text import command_line, counted

_MOST_MISMATCHES = 12
_MOST_MEANINGS = 3
_DEVICE_MEANING = {
    RND: "the random numbers",
    SCREEN: "the picture on the screen",
    COLOURS: "the colours",
    CURSOR: "where text is printed",
    SHIFT_KEYS: "the setting of Caps Lock and its kin",
}


def of_listing(comparison: Comparison, name: str, notes: list[str]) -> Iterator[str]:
    yield headline(comparison)
    for number, correction in corrections(
        comparison.slips, comparison.lines, comparison.edition
    ).items():
        yield from _correction(number, comparison.lines.get(number), correction)
    if difference := comparison.difference:
        yield ""
        yield from effect(difference)
        yield from _evidence(comparison, difference)
        yield "To reproduce it:"
        yield f"  {command(comparison, difference, name)}"
    if not comparison.same:
        yield ""
    yield from about_the_copy(comparison, name, notes)
    yield games_played(comparison)
    yield verdict(comparison)


def headline(comparison: Comparison) -> str:
    """What there is to do."""
    if comparison.slips:
        return f"Proofreader: {counted(len(comparison.slips), 'slip')} to correct."
    return "Proofreader: no slips."


def about_the_copy(comparison: Comparison, name: str, notes: list[str]) -> Iterator[str]:
    yield f"{name}: the {comparison.edition} edition, {len(comparison.lines)} lines."
    yield from notes
    if comparison.edition == "2014":
        yield from ABOUT_2014


def games_played(comparison: Comparison) -> str:
    tally = comparison.tally
    with_rnd = " with the IBM PC's RND" if comparison.rnd == IBM else ""
    return (
        f"Lockstep: {tally.games:,} game(s){with_rnd}, {tally.lines.total():,} lines run,"
        f" {tally.waits:,} key waits, {tally.tones:,} tones; {coverage(comparison.edition, tally)}"
    )


def verdict(comparison: Comparison) -> str:
    if difference := comparison.difference:
        is_it = "is probably" if difference.is_line_a_guess else "is"
        return f"DIFFERENT: line {difference.line} {is_it} the first to behave differently."
    if comparison.slips:
        return "DIFFERENT in its text, though these games did not show it."
    return "SAME: the listing and our routines agreed after every line."


def coverage(edition: str, tally: Tally) -> str:
    reachable = published(edition).keys() - UNREACHABLE[edition]
    covered = reachable & tally.lines.keys()
    return f"covered {len(covered)} of the {len(reachable)} lines that can run."


def effect(difference: Difference) -> Iterator[str]:
    """What the first slip that matters does to the game."""
    keys = len(difference.keys)
    when = f"after {counted(keys, 'key')}" if keys else "before the first key"
    doubt = " (probably)" if difference.is_line_a_guess else ""
    yield f"First difference: line {difference.line}{doubt}, in {difference.game}, {when}."
    found = _telling_mismatches(difference)
    changed = list(dict.fromkeys(_meaning(m) for m in found if m.what != THEN))
    if changed:
        yield f"It changes {_listed(changed[:_MOST_MEANINGS])}."
    if found and found[-1].what == THEN:
        yield f"Your copy {found[-1].theirs}, where the game {found[-1].ours}."


def _telling_mismatches(difference: Difference) -> list[Mismatch]:
    """Where only the listing stopped, the rest comes of its half-run line and BASIC's message."""
    if difference.clues.ending and difference.clues.our_step is not None:
        return difference.mismatches[-1:]
    return difference.mismatches


def table_of(difference: Difference) -> tuple[list[Mismatch], int]:
    """The values that differ, and how many more there are."""
    told_in_words = THEN, SCREEN
    rows = [m for m in _telling_mismatches(difference) if m.what not in told_in_words]
    return rows[:_MOST_MISMATCHES], len(rows[_MOST_MISMATCHES:])


def command(comparison: Comparison, difference: Difference, name: str) -> str:
    if name.startswith("-"):
        name = f".{os.sep}{name}"
    words = ["retro-chain", "compare", name, "--rnd", comparison.rnd]
    words += ["--timer", str(difference.timer), "--keys", " ".join(difference.keys)]
    return command_line(words)


def _correction(number: int, text: str | None, correction: Correction) -> Iterator[str]:
    yield f"  {correction.heading}"
    margin = f"    {number} "
    if text is not None:
        yield margin + shown(text)
    for start, stop, advice in correction.marks:
        yield f"{' ' * (len(margin) + start)}{'^' * max(stop - start, 1)} {advice}"
    for hint in correction.hints:
        yield f"    {hint}"


def _evidence(comparison: Comparison, difference: Difference) -> Iterator[str]:
    if difference.shown_in not in (slip.line for slip in comparison.slips):
        yield "That shows when this line runs:"
        yield f"    {difference.shown_in} {shown(comparison.lines[difference.shown_in])}"
    rows, more = table_of(difference)
    if rows:
        table = [Mismatch("", "your listing", "our routines"), *rows]
        first, second = (max(len(row[column]) for row in table) for column in (0, 1))
        for what, theirs, ours in table:
            yield f"  {what:<{first}}  {theirs:<{second}}  {ours}"
    if more:
        yield f"  and {more} more"


def _meaning(mismatch: Mismatch) -> str:
    name, subscript, _ = mismatch.what.partition("(")
    return _DEVICE_MEANING.get(name) or MEANING[f"{name}()" if subscript else name]


def _listed(phrases: list[str]) -> str:
    *others, last = phrases
    return f"{', '.join(others)} and {last}" if others else last
