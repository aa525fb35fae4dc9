"""What each column holds: by its name, as courses spell it, or else by its place."""

import re
import unicodedata

from honeygrid.teaching.homework.numerals import is_numeral

REQUIRED = ("state", "action", "reward", "next_state")
MOST_UNNAMED = 20
YES = {"1", "1.0", "true", "t", "yes", "y", "x", "✓", "✔", "done", "terminal", "end", "on"}
YES |= {"terminated", "wahr", "vrai", "verdadero", "ja", "oui"}
NO = {"", "0", "0.0", "false", "f", "no", "n", "-", "–", "—", "✗", "not done", "off"}
NO |= {"non-terminal", "falsch", "faux", "falso", "nein", "non"}

# For each column its words and its symbols. "Reward r" and "Reward (r)" are read too.
_NAMES = {
    "state": ("state currentstate start startstate from fromstate obs observation", "s st s1"),
    "action": ("action move actiontaken", "a at"),
    "reward": ("reward rew", "r rt rt+1 r'"),
    "next_state": (
        "nextstate newstate statenext state' endstate tostate to next successor successorstate "
        "nextobs nextobservation",
        "s' st+1 sprime snext nexts s2",
    ),
    "next_action": ("nextaction newaction actionnext action'", "a' at+1 aprime anext nexta a2"),
    "done": ("done isdone terminal isterminal terminated end ends ended", ""),
    "answer": (
        "answer myanswer youranswer new newq qnew newvalue newqvalue updatedq qvalue result",
        "q q(s,a) qsa",
    ),
    "alpha": ("alpha eta learningrate stepsize", "α η"),
    "episode": ("episode trial ep", ""),
}
_COLUMNS = {
    word + symbol: column
    for column, (words, symbols) in _NAMES.items()
    for word in ("", *words.split())
    for symbol in ("", *symbols.split())
    if word + symbol
}
_TWO_WORDS = re.compile(r"\b(next|new|current|my) (?=state|action|answer|q\b)", re.IGNORECASE)


def column_named(name: str) -> str | None:
    word = unicodedata.normalize("NFKC", name[:60]).casefold()
    word = re.sub(r"[\s_{}\\?:.#-]", "", re.sub("[′’‘`]", "'", word))
    return _COLUMNS.get(word) or _COLUMNS.get(re.sub(r"[(\[].*", "", word))


def join_two_word_names(line: str) -> str:
    """Keep "next state" in one piece where spaces separate the columns."""
    return _TWO_WORDS.sub(r"\1_", line)


def columns_by_place(rows: list[list[str]]) -> list[str | None]:
    """Name the columns of a table without a header from what they hold."""
    width = min(max(map(len, rows)), MOST_UNNAMED)
    columns = [[row[i] for row in rows if i < len(row) and row[i]] for i in range(width)]
    numbers = [sum(map(is_numeral, cells)) for cells in columns]
    names: list[str | None] = list(REQUIRED)
    if numbers[3] > numbers[2] and 2 * numbers[2] < len(columns[2]):
        names[2:] = "next_state", "reward"
    actions = {cell.casefold() for cell in columns[1]}
    for cells, count in zip(columns[4:], numbers[4:], strict=True):
        words = {cell.casefold() for cell in cells}
        if not words:
            names.append(None)
        elif words <= YES | NO and "done" not in names and (not count or not words <= actions):
            names.append("done")
        elif not count and words & actions:
            names.append("next_action")
        else:
            names.append("answer")
    return names
