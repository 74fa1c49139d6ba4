"""Which C compiler a build has, the flags for it, and what to tell a user who lacks one."""

import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

# A fused multiply-add rounds differently, and not every processor has one. The order matters: in
# clang, the first flag resets the others.
_SAME_BITS = ["-fno-fast-math", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"]
# An engine's loops are too short to repay vector instructions.
_ENGINE = {
    # Aligned code, small rules inlined, and each step kept out of the game loop: 3% of random play.
    "gcc": [
        "-fno-tree-vectorize",
        "-falign-functions=64",
        "-falign-jumps=32",
        "-falign-loops=32",
        "-fno-inline-functions-called-once",
        "--param=max-inline-insns-auto=50",
        "--param=inline-unit-growth=200",
    ],
    "clang": ["-fno-vectorize", "-fno-unroll-loops", "-falign-functions=64"],
}
# With this pass, gcc 12 gives wrong sums in the plain form of `sum_rows`, ten times slower.
_GCC = ["-fno-loop-unroll-and-jam"]
# On Windows, gcc saves wide registers as if its stack were aligned for them, which it is not.
_MINGW_GCC = ["-Wa,-muse-unaligned-vector-move"]
CHECKS = ["-fsanitize=bounds,signed-integer-overflow,null", "-fno-sanitize-recover=all"]

_COMPILER_CURES = {
    "darwin": "Install Apple's command line tools, with `xcode-select --install`.",
    "win32": (
        "Install Microsoft's Build Tools for Visual Studio, with the workload"
        ' "Desktop development with C++".'
    ),
    "linux": (
        "Install gcc: `sudo apt install build-essential` on Debian or Ubuntu,"
        " `sudo dnf install gcc` on Fedora, or `apk add build-base` on Alpine."
    ),
}
_HEADER_CURES = {
    "linux": (
        "Install them: `sudo apt install python{0}.{1}-dev` on Debian or Ubuntu,"
        " `sudo dnf install python{0}.{1}-devel` on Fedora, or `apk add python3-dev` on Alpine."
    ).format(*sys.version_info),
}
_PLAIN_PYTHON = (
    "Or, to do without the compiled engine, set the environment variable SIMKIT_ENGINE to python,"
    " both to install simkit and to use it. Games then take a thousand times as long."
)


@dataclass(frozen=True)
class Compiler:
    """The one in use, which the platform does not tell: on a Mac, `gcc` is clang."""

    family: str
    """`gcc`, `clang`, `msvc`, or `other` for one that is only known to take gcc's usual flags."""
    version: str
    target: str = ""
    """Such as `x86_64-w64-mingw32`."""

    @classmethod
    def of(cls, command: Sequence[str]) -> Self:
        """Ask a compiler that takes gcc's options what it is."""
        about, target = (
            subprocess.run(
                [*command, option], capture_output=True, text=True, errors="replace"
            ).stdout.strip()
            for option in ("--version", "-dumpmachine")
        )
        known = {"clang": "clang", "Free Software Foundation": "gcc"}
        family = next((name for mark, name in known.items() if mark in about), "other")
        return cls(family, about.partition("\n")[0], target)

    def flags(self, package: str, checked: bool = False) -> list[str]:
        """For one kernel package. They follow Python's own flags and the user's, and so prevail."""
        if self.family == "msvc":
            # Before 2022 it fuses even so, which a pragma in basics.h prevents.
            return ["/O2", "/fp:precise"]
        # An annotator spends little of its time in its own copy of the rules.
        quick = checked or package.endswith(".annotator")
        engine = package.startswith("simkit.") and package.endswith(".kernel")
        flags = ["-O1" if quick else "-O3", "-g0", *_SAME_BITS]
        # No kernel overflows, as the checked build shows, so this only affects speed.
        flags.append("-fno-wrapv" if checked or engine else "-fwrapv")
        flags += _GCC if self.family == "gcc" else []
        flags += _ENGINE.get(self.family, []) if engine else []
        flags += CHECKS if checked else []
        if self.target.startswith("x86_64-w64-"):
            # Python's headers define it only for Microsoft's compiler.
            flags += ["-DMS_WIN64=", *(_MINGW_GCC if self.family == "gcc" else [])]
        return flags


def _refusal(cause: str, cure: str) -> str:
    return f"\nsimkit cannot compile its engine: {cause}.\n{cure}\n{_PLAIN_PYTHON}"


def no_compiler(detail: object, platform: str = sys.platform) -> str:
    """The message for a machine that cannot compile any C."""
    cure = _COMPILER_CURES.get(platform, "Install gcc or clang.")
    return _refusal(f"there is no C compiler that works ({detail})", f"{cure} Then try again.")


def no_headers(folder: str, platform: str = sys.platform) -> str:
    """The message for a Python that was installed without its C headers."""
    cure = _HEADER_CURES.get(platform, "Use a Python from python.org or conda, which has them.")
    cause = f"Python's C headers are missing from {folder}, or do not compile"
    return _refusal(cause, f"{cure} Then try again.")


def compile_error(package: str, compiler: Compiler) -> str:
    """The message for a kernel that a working compiler refuses."""
    other = "update it" if compiler.family == "msvc" else "name another, as in CC=clang or CC=gcc"
    return _refusal(
        f"{compiler.version} failed on {package}, with the error above",
        f"If you have not edited that kernel, {other}, and report the error as a bug in simkit.",
    )
