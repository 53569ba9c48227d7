from fractions import Fraction

from django import template

register = template.Library()


@register.filter
def percent(share: float | Fraction, digits: int = 0) -> str:
    """Write a share as a percentage. Only the impossible is 0%, and only the certain 100%."""
    least = 0.1**digits / 100
    if 0 < share < least:
        return f"<{least:.{digits}%}"
    if 1 - least < share < 1:
        return f">{1 - least:.{digits}%}"
    return f"{float(share):.{digits}%}"


@register.filter
def unsigned(share: float) -> float:
    return abs(share)


@register.filter
def between(interval: tuple[float, float], digits: int = 0) -> str:
    return f"{100 * interval[0]:.{digits}f}–{interval[1]:.{digits}%}"


@register.inclusion_tag("play/lab/bar.html")
def bar(
    share: float | Fraction, interval: tuple[float, ...] = (), side: str | None = "a"
) -> dict[str, object]:
    """Draw a bar across a share of its cell's width, with a whisker for an interval."""
    whisker = [f"{end:.2%}" for end in interval]
    return {"width": f"{float(share):.2%}", "whisker": whisker, "side": side}
