"""Addresses, for pages that hold dozens."""

from functools import lru_cache

from django.urls import reverse

from battles.ownership import is_id, new_id

_ANY_ID = new_id()


def link(route: str, *args: str | int) -> str:
    """The same as `reverse(route, args=args)`, which is asked only once for all ids."""
    ids = [arg for arg in args if is_id(arg)]
    return _pattern(route, *[_ANY_ID if arg in ids else arg for arg in args]) % tuple(ids)


@lru_cache(maxsize=2000)
def _pattern(route: str, *args: str | int) -> str:
    return reverse(route, args=args).replace("%", "%%").replace(_ANY_ID, "%s")
