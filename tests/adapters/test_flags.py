"""These reach below Numba's documented interface, so a new Numba may break them."""

import numba
import numpy as np

from bluffhouse.adapters.flags import lowest, write_bits


def test_bits_are_written_as_zeros_and_ones_and_the_lowest_is_found():
    @numba.njit
    def kernel(out, bits):
        write_bits(out, 1, bits, 4)
        return lowest(bits)

    out = np.full(6, 9, np.float32)
    assert (kernel(out, 0b111100), out.tolist()) == (2, [9, 0, 0, 1, 1, 9])
