"""Numbers as they are written in sentences."""


def number(value: float) -> str:
    """Up to six significant digits, with a true minus sign."""
    return f"{value + 0.0:.6g}".replace("-", "−")


def signed(value: float) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def percent(share: float) -> str:
    return f"{100 * share:.3g}%"
