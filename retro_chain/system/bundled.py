"""Where the data that ships with the package is."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries data/ inside the package; a checkout keeps it alongside.
DATA = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent / "data"
