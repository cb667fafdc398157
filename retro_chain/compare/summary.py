"""A comparison in words, for the terminal and the report alike."""

import os
from collections.abc import Iterator

from retro_chain.compare import references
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
from retro_chain.compare.references import ReferenceCheck
from retro_chain.listing.proofreader import published
from retro_chain.listing.tidying import shown
from retro_chain.machine.rnd import GWBASIC, IBM
from retro_chain.system.text import command_line

_MOST_MISMATCHES = 12
_MOST_MEANINGS = 3
_PLAYED_BY = {
    IBM: (
        "Our routines against games that the listings played under IBM's own BASICA. That was the",
        "real software on an emulated 4.77 MHz IBM PC, counted cycle by cycle, not a physical one.",
    ),
    GWBASIC: (
        "Our routines against games that the listings played under PC-BASIC 2.0.8, a modern",
        "re-creation of GW-BASIC. They have GW-BASIC's random numbers, and were not timed.",
    ),
}
_DEVICE_MEANING = {
    RND: "the random numbers",
    SCREEN: "the picture on the screen",
    COLOURS: "the colours",
    CURSOR: "where text is printed",
    SHIFT_KEYS: "the setting of Caps Lock and its kin",
}


def of_references(checks: list[ReferenceCheck]) -> Iterator[str]:
    for rnd in dict.fromkeys(check.rnd for check in checks):
        yield from _PLAYED_BY[rnd]
        its_checks = [check for check in checks if check.rnd == rnd]
        for check in its_checks:
            tally = check.tally
            yield (
                f"  {check.edition}: {_count(tally.games, 'game')}, {tally.waits:,} key waits,"
                f" {check.frames:,} frames, {tally.tones:,} tones; {coverage(check.edition, tally)}"
            )
        if paces := [pace for check in its_checks for pace in check.paces]:
            yield from _pace(paces)
    failures = [failure for check in checks for failure in check.failures]
    yield from failures
    same = "SAME: every board, screen, tone and RND state matches"
    if failures:
        yield "DIFFERENT."
    elif any(check.paces for check in checks):
        yield f"{same}, and the pace is near enough."
    else:
        yield f"{same}."


def _pace(paces: list[references.PaceCheck]) -> Iterator[str]:
    near, waits = sum(pace.near for pace in paces), sum(pace.waits for pace in paces)
    yield (
        f"  Time: {near:,} of {waits:,} waits are within {references.NEAR_SECONDS * 1000:g} ms or"
        f" {references.NEAR_FRACTION:.0%} of the PC's, and each whole game is within"
        f" {max(pace.error for pace in paces):.2%}."
    )
    yield (
        f"  (To pass, a game needs {references.LEAST_SHARE_NEAR:.0%} of its waits that near,"
        f" and its whole within {references.MOST_GAME_ERROR:.0%}.)"
    )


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
        return f"Proofreader: {_count(len(comparison.slips), 'slip')} to correct."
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
    when = f"after {_count(keys, 'key')}" if keys else "before the first key"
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


def _count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
