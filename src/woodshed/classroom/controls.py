"""The teacher's switches for a whole room."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Controls:
    locked: bool = False
    paused_at: float | None = None
    muted: bool = False
    headphones: bool = True  # without them, only the projector sounds
    rankings: bool = False
    projected: int | None = None  # a table's number
    followed: int | None = None  # the table that the MIDI port plays
    code_shown: bool = False  # during an activity, for a latecomer
    address: str | None = None
    ends_at: float | None = None  # the activity does
    bell_at: float | None = None

    @property
    def paused(self) -> bool:
        return self.paused_at is not None

    def seconds_left(self, now: float) -> float | None:
        """A pause holds back the end of the activity, but not the bell."""
        left = [self.bell_at - now] if self.bell_at else []
        if self.ends_at:
            left.append(self.ends_at - (self.paused_at or now))
        return max(0, min(left)) if left else None
