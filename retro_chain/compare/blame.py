"""Which slip caused a difference, and what the user is asked to do about each slip."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from retro_chain.basic.interpreter import Interpreter
from retro_chain.compare.chain import REMARKS
from retro_chain.compare.lockstep import THEN, Difference, is_remark, words_of
from retro_chain.listing.marks import Mark, marks_in
from retro_chain.listing.proofreader import BY_ITEM, Slip, is_published, published

# BASIC's complaints about something that it searched the program for.
_SEARCHES = ("FOR without NEXT", "WHILE without WEND", "Undefined line number", "Out of DATA")


def is_harmless(slip: Slip, lines: Mapping[int, str], edition: str) -> bool:
    """A remark that was added, changed or left out."""
    is_yours_idle = slip.kind == "missing" or is_remark(lines[slip.line])
    return is_yours_idle and (slip.kind == "extra" or slip.line in REMARKS[edition])


def blamed(
    difference: Difference, slips: list[Slip], lines: Mapping[int, str], edition: str
) -> Difference:
    here, ending = difference.shown_in, difference.clues.ending or ""
    suspects = [slip.line for slip in slips if not is_harmless(slip, lines, edition)]
    is_only_route = not ending and [m.what for m in difference.mismatches] == [THEN]
    if is_only_route or here not in suspects:
        line = _line_on_one_side(difference, lines, edition)
        if line in suspects:
            return replace(difference, line=line)
    if here in suspects:
        return difference
    is_reading = "READ" in words_of(lines[here])
    data = _data_read(difference.clues.data_line, lines, edition) if is_reading else []
    behind = [line for line in difference.clues.lines_run if line in suspects]
    ahead = [line for line in suspects if line > here]
    if ending.startswith(_SEARCHES):
        likely = ahead + behind
    elif wrong_data := [line for line in data if line in suspects]:
        return replace(difference, line=wrong_data[0])
    else:
        likely = behind + ahead if is_reading else behind
    if not likely:
        return difference
    return replace(difference, line=likely[0], is_line_a_guess=len(suspects) > 1)


def _line_on_one_side(difference: Difference, lines: Mapping[int, str], edition: str) -> int:
    """The line that one program went on to, if the other has no such line; or else 0."""
    theirs, ours = difference.clues.their_step, difference.clues.our_step
    if type(theirs) is int and (theirs not in published(edition) or theirs in REMARKS[edition]):
        return theirs
    if type(ours) is int and is_remark(lines.get(ours, "")):
        return ours
    return 0


def _data_read(last: int, lines: Mapping[int, str], edition: str) -> list[int]:
    """The block of DATA lines that was being read, backwards from the last item."""
    table = published(edition)

    def is_data(line: int) -> bool:
        if line in table:
            return table[line].separator == BY_ITEM
        return "DATA" in words_of(lines[line]) or is_remark(lines[line])

    earlier = sorted((line for line in {*lines, *table} if line <= last), reverse=True)
    return list(takewhile(is_data, earlier))


class Correction(NamedTuple):
    heading: str
    marks: list[Mark]
    hints: list[str]


def corrections(slips: list[Slip], lines: Mapping[int, str], edition: str) -> dict[int, Correction]:
    """By line."""
    missing = [slip.line for slip in slips if slip.kind == "missing"]
    refusals = Interpreter(lines).refusals() if slips else []
    found = {}
    for slip in slips:
        marks, hints, text = [], [], lines.get(slip.line, "")
        if meant := [line for line in missing if is_published(line, text, edition)]:
            nearest = min(meant, key=lambda line: abs(line - slip.line))
            hints.append(f"This is the text of line {nearest}: check its number.")
        elif is_harmless(slip, lines, edition):
            hints.append("It is only a remark.")
        elif slip.kind == "mistyped":
            marks = marks_in(slip.line, text, published(edition)[slip.line])
        beyond = dict.fromkeys(each.what for each in refusals if each.line == slip.line)
        if beyond and not is_published(slip.line, text, edition):  # or only a space is wrong
            hints.append(f"If you meant it, our interpreter cannot run {', '.join(beyond)}.")
        found[slip.line] = Correction(_heading(slip), marks, hints)
    return found


def _heading(slip: Slip) -> str:
    codes = []
    if slip.printed_code:
        codes.append(f"the magazine printed {slip.printed_code}")
    if slip.printed_code and slip.your_code:
        codes.append(f"yours gives {slip.your_code}")
    heading = f"line {slip.line} is {slip.kind}"
    return f"{heading} ({'; '.join(codes)})" if codes else heading
