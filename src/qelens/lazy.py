"""An attribute that is worked out when it is first asked for."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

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


__all__ = ["lazy"]
