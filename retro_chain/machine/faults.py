"""BASIC's messages, all of them."""

BAD_SUBSCRIPT = "Subscript out of range"
BREAK = "Break"
DIVISION_BY_ZERO = "Division by zero"
DUPLICATE_DEFINITION = "Duplicate Definition"
FOR_WITHOUT_NEXT = "FOR without NEXT"
ILLEGAL_CALL = "Illegal function call"
MISSING_OPERAND = "Missing operand"
NEXT_WITHOUT_FOR = "NEXT without FOR"
OUT_OF_DATA = "Out of DATA"
OUT_OF_MEMORY = "Out of memory"
OUT_OF_STRING_SPACE = "Out of string space"
OVERFLOW = "Overflow"
RETURN_WITHOUT_GOSUB = "RETURN without GOSUB"
STRING_TOO_LONG = "String too long"
SYNTAX_ERROR = "Syntax error"
TYPE_MISMATCH = "Type mismatch"
UNDEFINED_FUNCTION = "Undefined user function"
UNDEFINED_LINE = "Undefined line number"
WEND_WITHOUT_WHILE = "WEND without WHILE"
WHILE_WITHOUT_WEND = "WHILE without WEND"

# These two ask the player, and stop nothing.
REDO = "?Redo from start\n"
SEED_PROMPT = "Random number seed (-32768 to 32767)? "


# These two are ours, and not BASIC's.
def not_supported(what: str) -> str:
    return f"{what} is not supported"


def rename_it(word: str) -> str:
    return f"{word} is a reserved word, so rename it"


class BasicError(Exception):
    """Stops the program. The message is BASIC's own, without the line."""


def within(value: int, low: int, high: int) -> int:
    if not low <= value <= high:
        raise BasicError(ILLEGAL_CALL)
    return value
