"""The one kind of error that is shown to people."""


class WoodshedError(Exception):
    """A fault that the user can mend. Its message is one line that names the cause."""


def quoted(value: object, limit: int = 40) -> str:
    """Someone's input, made short and safe for a one-line message."""
    text = str(value)
    shown = "".join(char if char.isprintable() else "?" for char in text[:limit])
    return f'"{shown}…"' if len(text) > limit else f'"{shown}"'
