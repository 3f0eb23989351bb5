"""Compiling a numeric loop, once for each install."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., object])


def compiled(function: Function) -> Function:
    """The loop releases the GIL, so threads can share the work."""
    compile_loop = partial(numba.njit, nogil=True, fastmath=True, error_model="numpy")
    try:
        return cast(Function, compile_loop(cache=True)(function))
    except RuntimeError:
        # Neither the package's folder nor a home folder can be written, as in some containers.
        return cast(Function, compile_loop()(function))
