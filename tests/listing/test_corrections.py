"""One mistake is one slip, and a sound copy of either edition gives the magazine's text."""

import pytest

from retro_chain.listing.corrections import review_of
from retro_chain.listing.editions import CHANGES, as_text, closed_up, readings, restored
from retro_chain.listing.proofreader import find_edition, published
from retro_chain.listing.reader import parse_copy, parse_listing, read_listing
from tests.helpers import toy
from tests.helpers.listing_forms import FORMS, with_codes
from tests.helpers.toy import ADAPTED, TOY, changed

TEXT = as_text(TOY)


toy_published = toy.toy_published


def reviewed(text):
    lines = parse_listing(text.encode())
    return review_of(lines, find_edition(lines))


@pytest.mark.parametrize(
    ("old", "new", "heading", "marked"),
    [
        ("\n170 ", " 170 ", "line 170 is typed on the end of line 150", "170 GOTO 100"),
        ("\n170 ", "170 ", "line 170 is typed on the end of line 150", "170 GOTO 100"),
        ("\n170 ", ":", "line 170 is typed on the end of line 150", "GOTO 100"),
        ("\n410 DATA 0,C0\n", " 410 DATA 0,C0 ", "end of line 400", "410 DATA 0,C0 420 DATA 7,7"),
        ("\n170 ", "\n17 ", "line 170 is typed under the wrong number", "17"),
        ("\n170 ", "\n175 ", "line 170 is typed under the wrong number", "175"),
        ("\n170 ", "\n150 ", "line 170 is typed under the wrong number", "150"),
        ("\n170 ", "\n170000 ", "line 170 is typed under the wrong number", "170000"),
        ("\n170 ", "\n1 70 ", "line 170 is typed under the wrong number", "1 70"),
        ("\n170 ", "\n17O ", "line 170 is mistyped", "O"),
        (":RETURN\n300", "\n205 RETURN\n300", "the end of line 200 is typed as line 205", "RETURN"),
        ("300 RESTORE 400\n310 ", "", "lines 300 and 310 are missing", None),
    ],
)
def test_one_mistake_is_one_slip(toy_published, old, new, heading, marked):
    (correction,) = reviewed(TEXT.replace(old, new)).corrections
    assert heading in correction.heading
    assert [correction.row[start:stop] for start, stop, _ in correction.marks] == (
        [marked] if marked else []
    )


def test_a_letter_in_a_number_is_shown_as_typed_beside_any_other_slip(toy_published):
    (correction,) = reviewed(TEXT.replace("170 GOTO 100", "l7O GOTO 10")).corrections
    assert correction.row == "l7O GOTO 10"
    assert correction.advice == [
        "This l stands for the digit 1.",
        "This O stands for the digit 0.",
        "Check this statement.",
    ]


def test_a_misread_code_is_shown_as_typed(toy_published):
    (correction,) = reviewed("H6" + with_codes(TEXT)[2:]).corrections
    assert correction.row == f"H6 10 {TOY[10]}"
    assert correction.marks == [(0, 2, "this is not a check code: you may leave it out")]


def test_a_line_lost_under_a_later_lines_number_is_named(toy_published):
    notes = parse_copy(TEXT.replace("\n170 ", "\n200 ").encode()).notes
    assert notes[-1] == "An earlier line 200 is under the wrong number: it is 170."


@pytest.mark.parametrize("edition", toy.EDITION)
@pytest.mark.parametrize("count", [2, 5, 12])
def test_a_copy_that_is_just_begun_is_right_so_far(toy_published, edition, count):
    numbers = sorted(toy.EDITION[edition])
    review = reviewed(as_text({line: toy.EDITION[edition][line] for line in numbers[:count]}))
    assert review.edition == edition
    assert review.verdict == "Your copy is right so far"
    assert review.still_to_type == f"Lines {numbers[count]} to 420 are not typed yet."


def test_parts_may_be_typed_in_any_order(toy_published):
    review = reviewed(as_text(changed(dict.fromkeys([50, 60, 100, 400, 410, 420]))))
    assert review.still_to_type == "Lines 50 to 100, 400 to 420 are not typed yet."


def test_a_line_of_the_other_edition_is_no_slip(toy_published):
    review = review_of(changed({20: TOY[20]}, ADAPTED), "2014")
    assert review.readings == {15: "2014", 20: "1987"}
    assert review.verdict == "Your copy has no slips, but is partly each edition"


@pytest.mark.parametrize(
    ("typed", "closed"),
    [
        ('if a$ <> "a  b" and f( 1 ) then 5', 'IF A$<>"a  b" AND F(1) THEN 5'),
        ('? "x" ; : go to 5', 'PRINT "x";:GOTO 5'),
        ("data 1 , f0", "DATA 1,F0"),
        ("cls ' be ep", "CLS:REM BEEP"),
    ],
)
def test_closing_up(typed, closed):
    assert closed_up(typed) == closed


def test_every_line_in_which_the_editions_differ_is_explained():
    magazine, blog = published("1987"), published("2014")
    differing = [n for n in blog if n not in magazine or magazine[n][0] != blog[n][0]]
    assert list(CHANGES) == differing


@pytest.mark.parametrize("edition", ["1987", "2014"])
@pytest.mark.parametrize("form", ["lower case", "spaced out", "short forms", "tabs", "magazine"])
def test_any_form_is_restored_to_the_last_space(listings, edition, form):
    lines = parse_listing(FORMS[form](listings[edition].read_text()).encode())
    assert set(readings(lines).values()) == {edition}
    assert as_text(restored(lines)) == listings["1987"].read_text()


def test_a_copy_that_is_partly_each_is_restored(listings):
    magazine, blog = map(read_listing, listings.values())
    for line in CHANGES:
        assert restored(magazine | {line: blog[line]}) == magazine
