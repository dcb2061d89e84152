"""Reads a suffix into a Recipe: quality, extension, then sus, alterations, adds and omits."""

from woodshed.errors import quoted
from woodshed.theory.degrees import Degree, degrees_of
from woodshed.theory.recipe import Recipe
from woodshed.theory.suffix_tokens import SuffixError, Token, tokenise

_QUALITIES = {
    "minor": "minor",
    "dash": "minor",
    "diminished": "diminished",
    "half_diminished": "half-diminished",
    "augmented": "augmented",
    "plus": "augmented",
    "dominant": "dominant",
}
_SIGNS = {"flat": -1, "dash": -1, "diminished": -1, "sharp": 1, "plus": 1, "augmented": 1}
_ALTERATIONS = degrees_of("b2 #4 b5 #5 b6 b9 #9 #11 b13")
_ADDITIONS = (*_ALTERATIONS, *degrees_of("2 b3 3 4 6 9 11 13"))
_TENSIONS = (9, 11, 13)


def read_suffix(suffix: str) -> Recipe:
    return _Reader(tokenise(suffix)).read()


class _Reader:
    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = tokens
        self._position = 0
        self._recipe = Recipe()
        self._omitting = False  # so that "no3,5" omits both

    def read(self) -> Recipe:
        self._quality()
        while self._position < len(self._tokens):
            self._part(self._take())
        return self._recipe

    def _quality(self) -> None:
        if not self._tokens or self._tokens[0].kind not in _QUALITIES:
            return
        first = self._tokens[0]
        if first.bracketed and first.kind in ("dash", "plus") and self._number_at(1):
            return  # C(-5) alters the fifth, where C-7 is minor
        self._recipe.quality = _QUALITIES[self._take().kind]

    def _part(self, token: Token) -> None:
        if token.kind != "number":
            self._omitting = token.kind == "omit"
        match token.kind:
            case "number":
                self._number(token)
            case "major" | "triangle":
                self._major(token)
            case "sus":
                self._sus()
            case "add":
                self._add(self._degree_after(token))
            case "omit":
                self._recipe.omitted.append(self._degree_after(token))
            case "alt" if not self._recipe.alt:
                self._recipe.alt = True
            case kind if kind in _SIGNS:
                self._alteration(token)
            case _:
                raise _misplaced(token)

    def _number(self, token: Token) -> None:
        recipe, number = self._recipe, int(token.text)
        before = self._tokens[self._position - 2] if self._position > 1 else None
        if before and before.kind == "number" and token.joined and before.text + token.text != "69":
            raise SuffixError(f"no chord has a {before.text}{token.text}")
        if self._omitting:
            recipe.omitted.append(Degree(number))
        elif recipe.extension is None and not recipe.added:
            if token.bracketed and number in _TENSIONS:
                self._add(Degree(number))  # C(9) has no seventh
            else:
                self._extend(number)
        elif number in (6, *_TENSIONS):
            self._add(Degree(number))
        else:
            raise _misplaced(token)

    def _extend(self, number: int) -> None:
        if number not in (2, 4, 5, 6, 7, *_TENSIONS):
            raise SuffixError(f"no chord is called by the number {number}")
        self._recipe.extension = number

    def _major(self, token: Token) -> None:
        recipe = self._recipe
        if recipe.major:
            raise _misplaced(token)
        recipe.major = True
        recipe.triangle = token.kind == "triangle"
        number = self._number_at(0)
        if recipe.extension is None:
            # Cmaj(9) adds a ninth to a triad, but Cm(maj9) is a whole ninth chord.
            if number and self._tokens[self._position].bracketed == token.bracketed:
                self._extend(int(self._take().text))
        elif number == 7 and recipe.extension in (6, *_TENSIONS):
            self._take()  # Cm9(maj7), C6(maj7)
            if recipe.extension == 6:
                recipe.extension = 7
                self._add(Degree(6))
        elif (number and self._tokens[self._position].joined) or recipe.extension != 7:
            raise _misplaced(token)  # only C7M may put it last

    def _sus(self) -> None:
        numbers = []
        while self._number_at(0) in (2, 4):
            numbers.append(int(self._take().text))
        self._recipe.suspended += numbers or [4]

    def _alteration(self, sign: Token) -> None:
        recipe, number = self._recipe, self._number_at(0)
        is_word = sign.text.isalpha() or sign.kind == "sharp"
        if not number or not (is_word or self._tokens[self._position].joined):
            if _SIGNS[sign.kind] < 0 or sign.kind == "sharp":
                raise _misplaced(sign)
            recipe.altered.append(Degree(5, 1))  # C7+
            return
        self._take()
        degree = Degree(number, _SIGNS[sign.kind])
        if sign.kind == "sharp" and number == 7 and recipe.quality == "minor" and not recipe.major:
            if recipe.extension is not None:
                raise _misplaced(sign)
            recipe.major, recipe.extension = True, 7  # Cm#7
            return
        # Cm+9 could be an augmented ninth chord or a raised ninth.
        unclear = sign.kind not in ("flat", "sharp") and not (recipe.extension or sign.bracketed)
        if degree not in _ALTERATIONS or (unclear and number != 5):
            raise SuffixError(f"{quoted(f'{sign.text}{number}')} has no clear meaning here")
        recipe.altered.append(degree)

    def _add(self, degree: Degree) -> None:
        if degree not in _ADDITIONS:
            raise SuffixError(f"a {degree} cannot be added")
        self._recipe.added.append(degree)

    def _degree_after(self, word: Token) -> Degree:
        alteration = 0
        if self._position < len(self._tokens) and self._number_at(1):
            alteration = _SIGNS.get(self._tokens[self._position].kind, 0)
            self._position += bool(alteration)
        if not self._number_at(0):
            raise SuffixError(f"{quoted(word.text)} needs a number after it")
        return Degree(int(self._take().text), alteration)

    def _number_at(self, ahead: int) -> int | None:
        for token in self._tokens[self._position + ahead :][:1]:
            if token.kind == "number":
                return int(token.text)
        return None

    def _take(self) -> Token:
        self._position += 1
        return self._tokens[self._position - 1]


def _misplaced(token: Token) -> SuffixError:
    return SuffixError(f"{quoted(token.text)} makes no sense where it stands")
