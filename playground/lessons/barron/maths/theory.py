"""What can be said without fitting: the rates, and bounds with their constants."""

from bisect import bisect_left
from functools import cache
from itertools import count
from math import comb, isqrt, pi


def network_rate(h: float) -> float:
    return 1 / h


def fixed_basis_rate(p: int, h: float) -> float:
    return h ** (-2 / p)


def terms_for_equal_rate(p: int, h: int) -> int:
    """The first n at which n^(-2/p) has fallen to 1/h: the root of h^p, rounded up."""
    return isqrt(h**p - 1) + 1


def network_bound(barron_constant: float, h: float) -> float:
    """On the cube, some network of h units has a mean squared error of at most this."""
    return 4 * barron_constant**2 / h


def fixed_basis_bound(p: int, h: int) -> float:
    """For any h functions fixed in advance, some target with C = 1 has at least this error.

    The waves cos(πk·x) and sin(πk·x) with integer k are orthogonal on the cube, so the shares of M
    of them that h functions miss add up to M - h or more. Scaled to C = 1, a wave has mean square
    1 / (2π²‖k‖₁²). So the worst has an error of at least (M - h) / (2π² Σ‖k‖₁²), for any M.
    """
    waves = weight = 0
    best = 0.0
    for norm in count(1):  # the best M takes all the waves of one ‖k‖₁, or none of them
        more = integer_vectors(p, norm)
        waves, weight = waves + more, weight + more * norm**2
        bound = (waves - h) / (2 * pi**2 * weight)
        if bound < best and best > 0:
            break
        best = max(best, bound)
    return best


def integer_vectors(p: int, norm: int) -> int:
    """How many k have ‖k‖₁ = norm: choose which entries are not zero, their signs, their sizes."""
    return sum(comb(p, used) * 2**used * comb(norm - 1, used - 1) for used in range(1, p + 1))


@cache
def h_where_bounds_part(p: int) -> int | None:
    """The h from which the network's guarantee lies below a fixed basis's worst case, for C = 1.

    For p ≤ 2 the exponent does not favour the network, and the two never part.
    """
    if p <= 2:
        return None

    def have_parted(h: int) -> bool:
        return network_bound(1, h) < fixed_basis_bound(p, h)

    large_enough = next(2**k for k in count() if have_parted(2**k))
    return bisect_left(range(large_enough), True, lo=1, key=have_parted)
