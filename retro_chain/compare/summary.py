"""A comparison in words, for the terminal and the report alike."""

import os
from collections.abc import Iterator

from retro_chain.compare.chain import UNREACHABLE, meaning_of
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
from retro_chain.listing import BLOG, MAGAZINE
from retro_chain.listing.corrections import Correction, Review
from retro_chain.listing.editions import blogs_changes
from retro_chain.listing.proofreader import published
from retro_chain.listing.tidying import shown
from retro_chain.machine.rnd import IBM
from retro_chain.system.text import command_line, counted

_ABOUT_CODES = (
    "A check code is two letters that COMPUTE! printed beside a line. It is not its text."
)
_HOW_TO_RESTORE = "With `--restore FILE`, compare writes the magazine's text from your copy."
_MOST_MISMATCHES = 12
_MOST_MEANINGS = 3
_DEVICE_MEANING = {
    RND: "the random numbers",
    SCREEN: "the picture on the screen",
    COLOURS: "the colours",
    CURSOR: "where text is printed",
    SHIFT_KEYS: "the setting of Caps Lock and its kin",
}


def of_listing(
    comparison: Comparison, name: str, notes: list[str], is_restoring: bool
) -> Iterator[str]:
    review = comparison.review
    yield headline(review)
    for correction in review.corrections:
        yield from _correction(correction)
    if review.untyped:
        yield f"  {review.still_to_type}"
    yield from about_the_codes(review)
    if difference := difference_to_tell(comparison):
        yield ""
        yield from effect(difference)
        yield from _evidence(comparison, difference)
        if difference.keys:
            yield "To reproduce it:"
            yield f"  {command(comparison, difference, name)}"
    if not comparison.same:
        yield ""
    yield from about_the_copy(comparison, name, notes)
    yield from about_the_editions(review)
    changes = blogs_changes(review.readings)
    yield from (f"  {line:>4}  {does}" for line, does in changes.items())
    if changes and review.is_sound and not is_restoring:
        yield _HOW_TO_RESTORE
    if not review.untyped:
        yield games_played(comparison)
    yield verdict(comparison)


def headline(review: Review) -> str:
    """What there is to do."""
    slips = counted(len(review.corrections), "slip")
    found = f"{slips} to correct" if review.corrections else "no slips"
    if review.untyped:
        return f"Proofreader: {found} so far."
    if review.borrowed:
        differing = counted(len(review.borrowed), "line")
        other = review.readings[review.borrowed[0]]
        return f"Proofreader: {found}, and {differing} with the {other} reading."
    return f"Proofreader: {found}."


def about_the_codes(review: Review) -> list[str]:
    return [_ABOUT_CODES] if any(each.codes for each in review.corrections) else []


def difference_to_tell(comparison: Comparison) -> Difference | None:
    """A copy that is half typed stops for want of the rest, which is no line's fault."""
    return None if comparison.review.untyped else comparison.difference


def about_the_copy(comparison: Comparison, name: str, notes: list[str]) -> Iterator[str]:
    held = "held to " if comparison.review.borrowed else ""
    size = counted(len(comparison.lines), "line")
    yield f"{name}: {held}the {comparison.edition} edition, {size}."
    yield from notes


def about_the_editions(review: Review) -> list[str]:
    """Nothing, for the magazine's text alone."""
    if BLOG not in (review.edition, *review.readings.values()):
        return []
    sentences = [
        "A plain `retro-chain` plays the magazine's text of 1987.",
        "`retro-chain --edition 2014` plays a blog's adaptation of it.",
    ]
    if lines := [str(line) for line, edition in review.readings.items() if edition == MAGAZINE]:
        subject = f"Line {lines[0]} has" if len(lines) == 1 else f"Lines {_listed(lines)} have"
        sentences.append(f"{subject} the 1987 reading.")
    if changes := blogs_changes(review.readings):
        sentences.append(f"Your copy has the 2014 reading in {counted(len(changes), 'line')}:")
    return sentences


def games_played(comparison: Comparison) -> str:
    tally = comparison.tally
    with_rnd = f" with --rnd {IBM}" if comparison.rnd == IBM else ""
    return (
        f"Lockstep: {counted(tally.games, 'game')}{with_rnd}, {tally.lines.total():,} lines run,"
        f" {tally.waits:,} key waits, {tally.tones:,} tones; {coverage(comparison.edition, tally)}"
    )


def verdict(comparison: Comparison) -> str:
    if comparison.review.untyped:
        return "DIFFERENT: your copy is not finished, so its games cannot be compared yet."
    if difference := comparison.difference:
        is_it = "is probably" if difference.is_line_a_guess else "is"
        return f"DIFFERENT: line {difference.line} {is_it} the first to behave differently."
    if comparison.slips:
        return "DIFFERENT in its text, though these games did not show it."
    ours = "our routines for 2014" if comparison.edition == BLOG else "our routines"
    return f"SAME: the listing and {ours} agreed after every line."


def coverage(edition: str, tally: Tally) -> str:
    reachable = published(edition).keys() - UNREACHABLE[edition]
    covered = reachable & tally.lines.keys()
    return f"covered {len(covered)} of the {len(reachable)} lines that can run."


def effect(difference: Difference) -> Iterator[str]:
    """What the first slip that matters does to the game."""
    keys = len(difference.keys)
    when = f"after {counted(keys, 'key')} of a trial game" if keys else "before the first key"
    doubt = " (probably)" if difference.is_line_a_guess else ""
    yield f"First difference: line {difference.line}{doubt}, {when}."
    found = _telling_mismatches(difference)
    changed = list(dict.fromkeys(_meaning(m, difference.shown_in) for m in found if m.what != THEN))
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
    words += ["--edition", comparison.edition] if comparison.review.borrowed else []
    words += ["--timer", str(difference.timer), "--keys", " ".join(difference.keys)]
    return command_line(words)


def _correction(correction: Correction) -> Iterator[str]:
    yield f"  {correction.heading}" + (f" ({correction.codes})" if correction.codes else "")
    if correction.row:
        yield f"    {correction.row}"
    for start, stop, advice in correction.marks:
        yield f"    {' ' * start}{'^' * max(stop - start, 1)} {advice}"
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


def _meaning(mismatch: Mismatch, line: int) -> str:
    name, subscript, _ = mismatch.what.partition("(")
    return _DEVICE_MEANING.get(name) or meaning_of(f"{name}()" if subscript else name, line)


def _listed(phrases: list[str]) -> str:
    *others, last = phrases
    return f"{', '.join(others)} and {last}" if others else last
