"""Counting and scattering the bits of an integer."""

from collections.abc import Callable
from typing import Any, cast

from numba import boolean, int64
from numba.extending import intrinsic

from kibitz.kernels.jit import helper


def _instruction(name: str, *flags: bool) -> Callable[[int], int]:
    """One of the processor's own bit counts, which Numba does not offer."""

    def build(target: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        constants = [target.get_constant(boolean, flag) for flag in flags]
        return getattr(builder, name)(arguments[0], *constants)

    return cast(Callable[[int], int], intrinsic(lambda context, bits: (int64(int64), build)))


#: How many cards a set holds.
size = _instruction("ctpop")
#: The number of a set's lowest card.
lowest = _instruction("cttz", False)
_leading_zeros = _instruction("ctlz", False)


@helper
def highest(bits: int) -> int:
    return 63 - _leading_zeros(bits)


@helper
def scatter(key: int, slots: int) -> int:
    """A slot in a hash table of any size."""
    mixed = (key ^ key >> 29) * 0x2545F4914F6CDD1D
    return (mixed >> 33 & 0x7FFFFFFF) * slots >> 31
