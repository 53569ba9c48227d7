"""Addresses, for pages that hold dozens."""

from functools import lru_cache

from django.urls import get_script_prefix, reverse

from battles.ownership import is_id, new_id

_ANY_ID = new_id()


def link(route: str, *args: str | int) -> str:
    """The same as `reverse(route, args=args)`, which is asked only once for all ids."""
    shape = tuple(_ANY_ID if is_id(arg) else arg for arg in args)
    ids = tuple(arg for arg, part in zip(args, shape, strict=True) if part is _ANY_ID)
    return _pattern(get_script_prefix(), route, shape) % ids


@lru_cache(maxsize=2000)
def _pattern(prefix: str, route: str, args: tuple[str | int, ...]) -> str:
    return reverse(route, args=args).replace("%", "%%").replace(_ANY_ID, "%s")
