"""What a row's `measure()` yields."""

from dataclasses import dataclass


class CannotMeasureError(Exception):
    """This machine lacks something. The message says what to install."""


@dataclass(frozen=True)
class Comparison:
    """A cost beside its baseline's, so less is better."""

    work: str
    ours: float
    unit: str
    baseline_name: str
    baseline: float
    within: float | None = None  # the target for ours / baseline: 1 is faster, 0.01 is 100× faster

    @property
    def holds(self) -> bool | None:
        return None if self.within is None else self.ours <= self.within * self.baseline

    def cells(self) -> tuple[str, str, str, str]:
        baseline = f"{self.baseline_name}: {amount(self.baseline, self.unit)}"
        ratio = _ratio(self.ours / self.baseline) if self.ours > 0 < self.baseline else ""
        return amount(self.ours, self.unit), baseline, ratio, self._target()

    def _target(self) -> str:
        if self.within is None:
            return ""
        if self.within == 1:
            return "faster"
        return f"within {self.within:g}×" if self.within > 1 else f"{1 / self.within:g}× faster"


@dataclass(frozen=True)
class Figure:
    """A measurement that needs no baseline."""

    work: str
    ours: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def holds(self) -> bool | None:
        if self.at_most is None and self.at_least is None:
            return None
        low_enough = self.at_most is None or self.ours <= self.at_most
        return low_enough and (self.at_least is None or self.ours >= self.at_least)

    def cells(self) -> tuple[str, str, str, str]:
        bounds = {"at least": self.at_least, "at most": self.at_most}
        target = (f"{name} {amount(n, self.unit)}" for name, n in bounds.items() if n is not None)
        return amount(self.ours, self.unit), "", "", ", ".join(target)


Result = Comparison | Figure


def amount(number: float, unit: str = "") -> str:
    digits = f"{number:,.0f}" if abs(number) >= 100 else f"{number:.3g}"
    return f"{digits}{unit}" if unit in ("", "%", "×") else f"{digits} {unit}"


def _ratio(ratio: float) -> str:
    return f"{ratio:.2f}×" if ratio >= 0.1 else f"1/{amount(1 / ratio)}"
