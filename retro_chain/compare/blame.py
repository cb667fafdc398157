"""Which slip caused a difference."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import takewhile

from retro_chain.compare.lockstep import THEN, Difference, words_of
from retro_chain.listing.corrections import is_harmless
from retro_chain.listing.editions import REMARKS
from retro_chain.listing.grammar import is_remark
from retro_chain.listing.proofreader import BY_ITEM, Slip, published

# BASIC's complaints about something that it searched the program for.
_SEARCHES = ("FOR without NEXT", "WHILE without WEND", "Undefined line number", "Out of DATA")


def blamed(
    difference: Difference, slips: list[Slip], lines: Mapping[int, str], edition: str
) -> Difference:
    here, ending = difference.shown_in, difference.clues.ending or ""
    suspects = [s.line for s in slips if not is_harmless(s, lines.get(s.line, ""), edition)]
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
