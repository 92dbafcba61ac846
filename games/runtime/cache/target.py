"""The processor that machine code is made for."""

import functools
import re
from dataclasses import dataclass

from numba.core.registry import cpu_target


@dataclass(frozen=True)
class Target:
    """In LLVM's words. `features` is a list such as `+avx2,-avx512f`."""

    triple: str
    cpu: str
    features: str

    @property
    def enabled_features(self) -> set[str]:
        return {feature[1:] for feature in self.features.split(",") if feature.startswith("+")}

    def can_run(self, other: "Target") -> bool:
        return self.triple == other.triple and self.enabled_features >= other.enabled_features


@functools.cache
def local_target() -> Target:
    """This machine's processor, unless NUMBA_CPU_NAME and NUMBA_CPU_FEATURES name another."""
    triple, cpu, features = cpu_target.target_context.codegen().magic_tuple()
    return Target(without_release(triple), cpu, features)


def without_release(triple: str) -> str:
    """macOS ends its triple with the kernel's version, on which our code does not depend."""
    return re.sub(r"(?<=darwin)[\d.]+$", "", triple)
