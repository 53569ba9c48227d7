"""Which ships stay at home when a surcharge takes a squadron over its limit."""

from collections.abc import Collection, Mapping


def left_out(prices: Mapping[str, int], allowance: int, chosen: Collection[str]) -> set[str]:
    """Pick ships, by key, until the rest fit the allowance. The last ship always flies.

    Those that the owner has `chosen` go first, but only if they need to.
    """
    flying = dict(prices)
    while (over := sum(flying.values()) - allowance) > 0 and len(flying) > 1:
        candidates = sorted(
            [key for key in flying if key in chosen] or flying, key=flying.__getitem__
        )
        del flying[next((key for key in candidates if flying[key] >= over), candidates[-1])]
    return prices.keys() - flying.keys()
