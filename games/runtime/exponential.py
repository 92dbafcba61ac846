"""The exponential function from plain arithmetic. The C library's last digit depends on the processor."""

from paiju.games.runtime.jit import compiled

_SQUARINGS = 8
_LARGEST = 40.0


@compiled
def exp(power: float) -> float:
    """Good to about six digits. A power beyond ±40 counts as that."""
    small = min(max(power, -_LARGEST), _LARGEST) * (1 / (1 << _SQUARINGS))
    result = 1 + small * (1 + small * (1 / 2 + small * (1 / 6 + small * (1 / 24 + small * (1 / 120)))))
    for _ in range(_SQUARINGS):
        result *= result
    return result
