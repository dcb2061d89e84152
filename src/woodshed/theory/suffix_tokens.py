"""Cuts the suffix of a chord symbol into tokens."""

import re
from dataclasses import dataclass

from woodshed.errors import WoodshedError, quoted

# Tried in this order. Only a lone M or m minds its case.
_TOKEN = re.compile(
    r"""(?ix)
      (?P<half_diminished> half[ -]?dim(?:inished)? | ø | h(?![b-z]) | h(?=b\d) )
    | (?P<omit>       omit | no | without )
    | (?P<diminished> diminished | dim | ° | o )
    | (?P<augmented>  augmented | aug )
    | (?P<dominant>   dominant | dom )
    | (?P<major>      major | maj | ma(?!dd|ug|lt) | (?-i:M)(?!i) | j | ♮(?=7) )
    | (?P<minor>      minor | min(?!o\d) | mi | m )
    | (?P<triangle>   \^ )
    | (?P<sus>        suspended | sus )
    | (?P<add>        added | add )
    | (?P<alt>        altered | alt )
    | (?P<flat>       flat | b )
    | (?P<sharp>      sharp | \# )
    | (?P<plus>       \+ )
    | (?P<dash>       - )
    | (?P<number>     1[0-3] | \d )
    | (?P<open>       [(\[] )
    | (?P<close>      [)\]] )
    | (?P<slash>      / )
    | (?P<gap>        [\s,.]+ | ♮(?=9|1[13]) )
    """
)


class SuffixError(WoodshedError):
    """The message is a clause: "the bracket is never closed"."""


@dataclass(frozen=True, slots=True)
class Token:
    kind: str
    text: str
    bracket: int  # which pair of brackets it is in, counted from 1; 0 for none
    joined: bool  # nothing stands between it and the token before


def tokenise(suffix: str) -> list[Token]:
    tokens: list[Token] = []
    position = depth = opened = 0
    joined = True
    while position < len(suffix):
        match = _TOKEN.match(suffix, position)
        if not match or not match.lastgroup:
            raise SuffixError(f"{quoted(suffix[position:])} is not part of a chord symbol")
        kind, position = match.lastgroup, match.end()
        depth += (kind == "open") - (kind == "close")
        opened += kind == "open"
        if depth < 0:
            raise SuffixError("a bracket is closed that was never opened")
        if kind == "slash":
            _check_slash(tokens, suffix[position:])
        if kind in ("open", "close", "slash", "gap"):
            joined = False
        else:
            tokens.append(Token(kind, match[0], opened if depth else 0, joined))
            joined = True
    if depth:
        raise SuffixError("a bracket is never closed")
    return tokens


def _check_slash(before: list[Token], after: str) -> None:
    """The bass is already taken off, so a slash may only join parts, as in 6/9 or m/maj7."""
    joins_numbers = before and before[-1].kind == "number" and re.match(r"[b#+-]?\d|add|sus", after)
    joins_seventh = before and re.match(r"(?i:ma)|M|\^", after)
    if not (joins_numbers or joins_seventh):
        raise SuffixError("a slash must be followed by one bass note")
