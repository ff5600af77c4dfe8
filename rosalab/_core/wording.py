"""Values as a reader wants them."""


def short(value: object) -> str:
    """A parameter's value in a few characters."""
    return f"{value:.3g}" if isinstance(value, float) else getattr(value, "__name__", str(value))
