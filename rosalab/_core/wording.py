"""Values as a reader wants them."""

import re


def short(value: object) -> str:
    """A parameter's value in a few characters."""
    return readable(value) if isinstance(value, float) else getattr(value, "__name__", str(value))


def readable(number: float, digits: int = 3) -> str:
    """A measurement to a few digits: 57,600 and not 5.76e+04."""
    rounded = float(f"{number:.{digits}g}")
    return f"{rounded:,.0f}" if 1000 <= abs(rounded) < 1e15 else f"{rounded:g}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def parameter_name(key: str) -> str:
    """λ for learner__lam."""
    last = key.rpartition("__")[2]
    return {"lam": "λ", "sigma": "σ"}.get(last, last)


def settings(params: dict[str, object]) -> str:
    return ", ".join(f"{parameter_name(key)} = {short(value)}" for key, value in params.items())


def printable(text: str) -> str:
    """A name may not move the cursor or start a line of its own."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def no_formula(text: str) -> str:
    """Spreadsheets may run a cell that starts with a sign, and may start a cell at a semicolon."""
    return re.sub(r"(^|;)(?=[\s\"]*[=+@-])", r"\1'", printable(text))
