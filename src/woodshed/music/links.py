"""The last eighths of a bar, which lead the line to the first note of the next."""

from collections.abc import Iterator

from woodshed.music.palette import Palette

Link = tuple[int, ...]

# By semitones. A line of eighths moves by steps and thirds, and seldom repeats a note.
_LEAP_COSTS = (7.0, 0.0, 0.0, 0.4, 0.6, 1.6, 3.5, 2.5, 3.0, 3.0, 7.0, 9.0, 7.0)


def leap_cost(semitones: int) -> float:
    size = abs(semitones)
    return _LEAP_COSTS[size] if size < len(_LEAP_COSTS) else float(size)


def links(palette: Palette, target: int, eighths: int) -> Iterator[tuple[float, Link]]:
    """The ways into a chord tone from this chord, each with how weak it is.

    A link may be an eighth short, and then the note before it is held.
    """
    above, below = palette.beside(target, 1), palette.beside(target, -1)
    short = 3.0 * (eighths - 1)
    yield short + 0.3, (target - 1,)
    yield short + (above - target - 1) * 0.6, (above,)
    yield short + (target - below - 1) * 0.9, (below,)
    if eighths == 1:
        return
    if above - target <= 2:
        yield -1.0, (above, target - 1)  # the enclosure
        yield 0.5, (below, above)
        yield 0.3, (palette.beside(above, 1), above)
    if above - target == 2:
        yield -0.8, (above, target + 1)
    if palette.in_scale(target - 2):
        yield -0.5, (target - 2, target - 1)
    yield 0.6 + (target - below > 2), (palette.beside(below, -1), below)


def anticipations(palette: Palette, target: int, eighths: int) -> Iterator[tuple[float, Link]]:
    """The ways to reach the target an eighth early, and hold it over the bar line."""
    if palette.clashes(target):
        return
    if eighths == 1:
        yield -0.6, (target,)
    else:
        yield from ((-0.6, (palette.beside(target, side), target)) for side in (1, -1))


def join_cost(palette: Palette, before: tuple[int, ...], link: Link, target: int) -> float:
    """How awkwardly a link follows the two notes before it."""
    earlier, last = before[-2:]
    cost = leap_cost(link[0] - last)
    line = (earlier, last, *link, target)[: -1 if link[-1] == target else None]
    # Rocking between two notes marks time, and a line should be going somewhere.
    cost += 1.3 * sum(line[n] == line[n + 2] for n in range(len(line) - 2))
    if abs(link[0] - last) > 4 and (link[0] - last) * ((*link, target)[1] - link[0]) > 0:
        cost += 1.5  # a leap wants a step back
    return cost + 1.5 * (len(link) == 2 and palette.clashes(link[0]))
