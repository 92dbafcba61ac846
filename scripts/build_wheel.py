"""Build a wheel that carries its machine code, into dist/ or the folder that is given.

The code is for this operating system and these versions of Python and numba. On x86-64 it needs the
x86-64-v3 level (AVX2 and BMI2), which nearly every processor since 2015 has. Anywhere else the same wheel
installs too, and compiles on first use as a source install does.
"""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
PREBUILT = Path("paiju/games/runtime/prebuilt")
X86_64_V3 = (
    "avx avx2 bmi bmi2 cmov crc32 cx16 cx8 f16c fma fxsr lzcnt mmx movbe popcnt sahf "
    "sse sse2 sse3 sse4.1 sse4.2 ssse3 xsave"
)


def portable_target() -> dict[str, str]:
    if platform.machine().lower() not in ("x86_64", "amd64"):
        return {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    features = ",".join(f"+{feature}" for feature in X86_64_V3.split())
    return {"NUMBA_CPU_NAME": "x86-64-v3", "NUMBA_CPU_FEATURES": features}


def python(*args: str | Path, **environment: str) -> None:
    subprocess.run([sys.executable, "-P", *args], env=os.environ | environment, check=True)


def pin_compilers(metadata: Path) -> None:
    """The code is of use only beside the versions that made it, so the wheel asks for those."""
    pins = "".join(f"Requires-Dist: {name}=={version(name)}\n" for name in ("numba", "llvmlite"))
    text = metadata.read_text("utf-8")
    metadata.write_text(text.replace("Requires-Dist:", pins + "Requires-Dist:", 1), "utf-8")


def build(out: Path, work: Path) -> None:
    python("-m", "build", "--quiet", "--outdir", work, CHECKOUT)
    python("-m", "wheel", "unpack", "--dest", work / "unpacked", *work.glob("*.whl"))
    (tree,) = (work / "unpacked").iterdir()
    settings = portable_target() | {
        "NUMBA_BOUNDSCHECK": "0",
        "PAIJU_CACHE_DIR": str(tree / PREBUILT),
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONPATH": str(tree),
    }
    python("-m", "paiju", "compile", **settings)
    python("-c", "from paiju.games.runtime.cache.store import seal; seal()", **settings)
    pin_compilers(next(tree.glob("*.dist-info/METADATA")))
    out.mkdir(parents=True, exist_ok=True)
    python("-m", "wheel", "pack", "--dest-dir", out, tree)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", nargs="?", type=Path, default=CHECKOUT / "dist")
    destination = parser.parse_args().out
    with tempfile.TemporaryDirectory() as folder:
        build(destination, Path(folder))
