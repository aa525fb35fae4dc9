"""Marking a chain of calculations in which each may use the results of those before it."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, NamedTuple, TypeVar

from typing_extensions import TypedDict

from honeygrid.teaching.homework.numerals import Numeral
from honeygrid.teaching.homework.working import Notation

Key = TypeVar("Key", bound=Hashable)
CARRIED = "You only carried an earlier error: from your own numbers, this step is right."


class Slip(NamedTuple):
    """A common mistake, and the value that it would give here."""

    mistake: str
    sentence: str
    value: float


class Verdict(TypedDict):
    answer: float
    correct: bool
    diagnosis: str | None
    mistake: str | None
    remark: str | None


class Ledger(Generic[Key]):
    """Values by key, with those that they replaced."""

    def __init__(self, initial: Callable[[Key], float]) -> None:
        self.initial = initial
        self.history: dict[Key, list[float]] = {}

    def __getitem__(self, key: Key) -> float:
        return self.history[key][-1] if key in self.history else self.initial(key)

    def __setitem__(self, key: Key, value: float) -> None:
        self.history.setdefault(key, []).append(value)

    def stale(self, key: Key) -> list[float]:
        """The last few values that were overwritten, and the initial one."""
        return [*self.history[key][-2:-5:-1], self.initial(key)] if key in self.history else []


class Marker(Generic[Key]):
    """Keeps three sets of books: exact, as the student rounded, and with the student's errors."""

    def __init__(self, initial: Callable[[Key], float], notation: Notation) -> None:
        self.exact, self._rounded, self._own = (Ledger(initial) for _ in range(3))
        self._notation = notation

    def mark(
        self,
        key: Key,
        work: Callable[[Ledger[Key]], float],
        slips: Callable[[Ledger[Key]], Iterable[Slip]],
        answer: Numeral | None,
    ) -> Verdict | None:
        """Work out one value, enter it under `key`, and judge the answer if there is one."""
        exact, rounded, own = work(self.exact), work(self._rounded), work(self._own)
        verdict = None
        if answer:
            verdict = self._judge(answer, exact, rounded, own, slips)
            own = answer.value
            rounded = answer.value if verdict["correct"] else rounded
        self.exact[key], self._rounded[key], self._own[key] = exact, rounded, own
        return verdict

    def _judge(
        self,
        answer: Numeral,
        exact: float,
        rounded: float,
        own: float,
        slips: Callable[[Ledger[Key]], Iterable[Slip]],
    ) -> Verdict:
        if answer.equals(exact):
            return _right(answer)
        if answer.matches(exact):
            return _right(answer, self._coincidence(answer, slips(self.exact)))
        if answer.matches(rounded):
            return _right(answer, "Right, given how you rounded earlier.")
        if answer.matches(own):
            return _wrong(answer, "carried_error", CARRIED)
        for ledger in (self.exact, self._rounded, self._own):
            if found := _reproducing(answer, slips(ledger)):
                also = " You also carried an earlier error." * (ledger is self._own)
                said, *others = (slip.sentence for slip in found[:2])
                said += "".join(f" Or perhaps {other[0].lower()}{other[1:]}" for other in others)
                return _wrong(answer, found[0].mistake, self._notation.spelled(said + also))
        if _is_cut_off(answer, exact):
            return _wrong(answer, "cut_off", "You cut the digits off instead of rounding them.")
        return _wrong(answer, None, None)

    def _coincidence(self, answer: Numeral, slips: Iterable[Slip]) -> str | None:
        """A coarse answer can be right by rounding and also be exactly what a mistake gives."""
        slip = next((slip for slip in slips if answer.equals(slip.value)), None)
        return slip and self._notation.spelled(
            "Right once rounded, but write more decimals to be sure. "
            f"A mistake gives exactly this too: “{slip.sentence}”"
        )


def _reproducing(answer: Numeral, slips: Iterable[Slip]) -> list[Slip]:
    """The mistakes that give this answer: exactly if any does, and the commonest first."""
    found = [slip for slip in slips if answer.matches(slip.value)]
    found = [slip for slip in found if answer.equals(slip.value)] or found
    return list({slip.mistake: slip for slip in found}.values())


def _is_cut_off(answer: Numeral, exact: float) -> bool:
    if not answer.decimals or answer.value * exact < 0:
        return False
    return bool(0 < abs(exact) - abs(answer.value) < 0.999 * 10.0**-answer.decimals)


def _right(answer: Numeral, remark: str | None = None) -> Verdict:
    return Verdict(answer=answer.value, correct=True, diagnosis=None, mistake=None, remark=remark)


def _wrong(answer: Numeral, mistake: str | None, diagnosis: str | None) -> Verdict:
    return Verdict(
        answer=answer.value, correct=False, diagnosis=diagnosis, mistake=mistake, remark=None
    )
