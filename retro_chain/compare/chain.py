"""What a comparison has to know about Chain Reaction."""

# Lines that no game can run: DATA after the last RETURN, a rule that never applies,
# and remarks that are jumped over.
_NEVER_RUN = frozenset({1080, *range(1210, 1261, 10)})
UNREACHABLE = {"1987": _NEVER_RUN, "2014": _NEVER_RUN | {445, 775, 815}}

# The listing's own faults, which we keep, by the lines at which they are explained.
_FAULTS_AT = {
    (320,): "The article says that the winner is named and that you can quit. Neither is here.",
    (340,): "Nothing empties the keyboard first, so a Space typed during the last chain starts a"
    " new game at once.",
    (370,): "Only a key's last character is kept, so H, P, K and M pass for the arrows.",
    (610,): "Each of these four lines sets only one of AX and AY. The other is left from an earlier"
    " square, so the computer often weighs the wrong neighbour.",
    (710, 830): "Five bombs are drawn as four. Six were not foreseen, and are drawn as none.",
    (950,): "FG belongs to the chain, but line 1160 adds to it. When it is 1, the computer takes"
    " its first square that touches red, without rating the rest.",
    (1010, 1030): "This rule never applies: a corner that holds a bomb was rated at 960 to 990.",
    (1040,): "The square at AY,AX is weighed even when no red square is near.",
    (1080,): "No game reaches this line, since no square is over its limit between moves.",
    (1280, 1360): "BX and BY have no places for six bombs, so a square that explodes with six"
    " stops the program here. `retro-chain --fixed` mends that.",
    (1320, 1350, 1400, 1430): "This is meant to erase, but without PSET a blank changes no pixel.",
}
FAULTS = {line: fault for lines, fault in _FAULTS_AT.items() for line in lines}

_VARIABLES_FOR = {
    "the number of bombs in a square": "U()",
    "who owns a square": "L()",
    "how many bombs make a square explode": "J()",
    "the number of players": "NP",
    "whose turn it is": "TU",
    "the colour that is drawn in": "CO",
    "the count of each side's bombs": "FS()",
    "when the game ends": "E",
    "whether a chain goes on": "FG",
    "the square in hand": "X Y",
    "where a square is drawn": "XX YY",
    "which way a bomb flies": "DX DY",
    "where the cursor starts": "HX() HY()",
    "the key that is read": "K$",
    "how many bombs are drawn": "K",
    "the red bomb's picture": "BR()",
    "the green bomb's picture": "BG()",
    "where a bomb sits in its square": "BX() BY()",
    "how the bombs shake": "N() R",
    "how a square explodes": "TX TY K1 J1",
    "a bomb's flight": "X1 Y1 X2 Y2 S",
    "how the computer chooses its move": "XT TX() TY() RT() LP AX AY AB ZT TR() DH HD",
}
MEANING = {name: meaning for meaning, names in _VARIABLES_FOR.items() for name in names.split()}
# Some variables have another job in the cursor's lines, or in the computer's.
_OTHER_JOBS = (
    (range(360, 445), ("K",), "which key is obeyed"),
    (range(360, 445), ("DX", "DY"), "which way the cursor moves"),
    (range(900, 1170), ("FG",), "how the computer chooses its move"),
)


def meaning_of(name: str, line: int) -> str:
    """What a variable decides at that line."""
    others = (job for lines, names, job in _OTHER_JOBS if line in lines and name in names)
    return next(others, MEANING[name])
