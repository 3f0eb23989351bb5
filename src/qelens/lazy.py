"""Attributes and patterns that are worked out when they are first asked for."""

import re
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property as lazy
else:

    class lazy:
        """Python 3.11's `cached_property` takes a lock, which costs more than most of these attributes."""

        def __init__(self, compute: Callable[[Any], Any]) -> None:
            self._compute, self._name = compute, compute.__name__

        def __get__(self, instance: Any, owner: Any = None) -> Any:
            if instance is None:
                return self
            value = self._compute(instance)
            setattr(instance, self._name, value)
            return value


class _Pattern:
    def __init__(self, *arguments: Any) -> None:
        self._arguments = arguments

    def __getattr__(self, name: str) -> Any:
        value = getattr(re.compile(*self._arguments), name)
        setattr(self, name, value)
        return value


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """For one that many jobs never use."""
    return cast(re.Pattern[str], _Pattern(pattern, flags))


__all__ = ["lazy", "lazy_pattern"]
