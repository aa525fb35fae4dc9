"""Where `static/` and `templates/` are: inside the installed package, or at the checkout's top."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE if (_PACKAGE / "static").is_dir() else _PACKAGE.parent.parent
STATIC = ROOT / "static"
TEMPLATES = ROOT / "templates"
