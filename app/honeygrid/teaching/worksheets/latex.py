"""Any text as plain ASCII that pdflatex sets in its own fonts, with no package."""

import re
import unicodedata

# These have no glyph in the default roman font, or mean something to TeX.
_TYPEWRITER = '\\{}_^~"<>|'
_MATHS = {
    "×": r"\times ",
    "·": r"\cdot ",
    "←": r"\leftarrow ",
    "→": r"\rightarrow ",
    "≈": r"\approx ",
    "Σ": r"\sum ",
    "−": "-",
    "′": "'",
    "α": r"\alpha ",
    "γ": r"\gamma ",
    "ε": r"\varepsilon ",
    "η": r"\eta ",
    "φ": r"\varphi ",
}
_LETTERS = zip("ßæÆœŒøØłŁı", ["ss", "ae", "AE", "oe", "OE", "o", "O", "l", "L", "i"], strict=True)
_TEXT = {
    **{char: rf"\texttt{{\char{ord(char)}}}" for char in _TYPEWRITER},
    **{char: rf"{{\char{ord(char)}}}" for char in "#$%&"},
    **{char: f"{{{char}}}" for char in "[]-`*"},  # neither an optional argument nor a ligature
    **{char: rf"\ensuremath{{{command}}}" for char, command in _MATHS.items()},
    **{char: rf"{{\{command}}}" for char, command in _LETTERS},
    **{
        "\xa0": "~",
        "’": "'",
        "‘": "{`}",
        "“": "{``}",
        "”": "{''}",
        "–": "{--}",
        "—": "{---}",
        "…": r"{\dots}",
    },
    **{"Đ": r"\leavevmode\rlap{\raise.3ex\hbox{-}}D", "đ": r"d\llap{\raise.9ex\hbox{-}}"},
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0326\u0327\u0328",
        "`'^~=u.\"rHvdccc",
        strict=True,
    )
)
_SUBSCRIPTS = re.compile("[₀-₉₊ₐₖ]+")


def as_text(text: object) -> str:
    """A character that these fonts lack is shown by its code, as [U+674E]."""
    plain = unicodedata.normalize("NFC", re.sub(r"[^\S\xa0]+", " ", str(text)))
    return "".join(_character(char) or f"{{[}}U+{ord(char):04X}{{]}}" for char in plain)


def as_maths(formula: str) -> str:
    """For Honeygrid's own formulas only, never for users' text."""
    formula = re.sub(r"[a-z]{2,}", lambda word: rf"\mathrm{{{word[0]}}}", formula)
    formula = formula.replace(r"\mathrm{max}", r"\max").replace(":", r"\colon\;")
    formula = formula.replace("  ", r"\quad ").replace("|", r"\mid ").replace("·)", "{·})")
    formula = _SUBSCRIPTS.sub(lambda low: f"_{{{unicodedata.normalize('NFKC', low[0])}}}", formula)
    return f"${formula.translate(str.maketrans(_MATHS))}$"


def can_set(text: str) -> bool:
    return all(map(_character, unicodedata.normalize("NFC", text)))


def _character(char: str) -> str | None:
    if char in _TEXT:
        return _TEXT[char]
    if " " <= char <= "~":
        return char
    if _SUBSCRIPTS.match(char):
        return rf"\ensuremath{{_{unicodedata.normalize('NFKC', char)}}}"
    parts = unicodedata.normalize("NFD", char)
    base, marks = parts[0], parts[1:]
    if not (base.isascii() and base.isalpha() and set(marks) <= _ACCENTS.keys()):
        return None
    # TeX cannot stack accents, so a second one is left off.
    accent = _ACCENTS[marks[0]]
    dotless = r"\i" if base == "i" and accent not in "dc" else base
    return rf"\{accent}{{{dotless}}}"
