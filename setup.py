"""Finds the packages, and compiles the kernels. The rest of the build is in pyproject.toml."""

import importlib.util
import os
import sys
import tomllib
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

ROOT = Path(__file__).parent
KERNELS = [
    "simkit.rftg.kernel",
    "simkit_bots.rftg.kernel",
    "simkit.rftg.environment",
    "simkit_bots.rftg.heuristic",
    "simkit_bots.rftg.features",
    "simkit.frontiers.kernel",
    "simkit_bots.frontiers.kernel",
    "simkit.frontiers.environment",
    "simkit_bots.frontiers.heuristic",
    "simkit_bots.frontiers.features",
    "simkit.rftg.annotator",
    "simkit.frontiers.annotator",
    "simkit_bots.expert.kernel",
    "simkit_bots.kernel",
    "simkit.core.kernel",
]
"""The slowest to compile come first."""
# A fused multiply-add rounds differently, and not every processor has one.
FLAGS = ["-g0", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"]
# Aligned code, small rules inlined, and each step kept out of the game loop: 3% of random play.
ENGINE_LAYOUT = [
    "-falign-functions=64",
    "-falign-jumps=32",
    "-falign-loops=32",
    "-fno-inline-functions-called-once",
    "--param=max-inline-insns-auto=50",
    "--param=inline-unit-growth=200",
]
CHECKED = os.environ.get("SIMKIT_ENGINE") == "checked"
CHECKS = ["-fsanitize=bounds,signed-integer-overflow,null", "-fno-sanitize-recover=all"]


def import_from_checkout() -> None:
    """Make the translator see this checkout's uncompiled source, not an installed build."""
    os.environ["SIMKIT_ENGINE"] = "python"
    sys.path.insert(0, str(ROOT))
    spec = importlib.util.spec_from_file_location("simkit_bots", ROOT / "bots" / "__init__.py")
    assert spec is not None
    sys.modules["simkit_bots"] = importlib.util.module_from_spec(spec)


def packages() -> list[str]:
    """setuptools cannot find them itself, since some folders install under other names."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    return sorted(
        ".".join([name, *path.parent.relative_to(ROOT / folder).parts])
        for name, folder in project["tool"]["setuptools"]["package-dir"].items()
        for path in (ROOT / folder).rglob("__init__.py")
    )


def extension(package: str) -> Extension:
    """One kernel package as an extension module."""
    from tools.translate import translate

    name = f"{package}._compiled"
    path = Path("build", "cython", name.replace(".", "_") + ".pyx")
    path.parent.mkdir(parents=True, exist_ok=True)
    source = translate(package)
    if not path.exists() or path.read_text() != source:
        path.write_text(source)
    checks = [*CHECKS, "-fno-wrapv"] if CHECKED else []
    # An annotator spends little of its time in its own copy of the rules, so it compiles quickly.
    quick = CHECKED or package.endswith(".annotator")
    flags = [] if sys.platform == "win32" else ["-O1" if quick else "-O3", *FLAGS, *checks]
    # An engine's loops are too short to repay vector instructions.
    if flags and package.startswith("simkit.") and package.endswith(".kernel"):
        flags.append("-fno-tree-vectorize")
        flags += ["-fno-wrapv", *ENGINE_LAYOUT]
    return Extension(
        name,
        [str(path)],
        include_dirs=["tools"],
        depends=sorted(map(str, Path("tools").glob("*.h"))),
        extra_compile_args=flags,
        extra_link_args=checks,
    )


def extensions() -> list[Extension]:
    """Without a C compiler they are left out."""
    modules = cythonize(list(map(extension, KERNELS)), quiet=True, nthreads=os.cpu_count() or 1)
    for module in modules:
        module.optional = True
        if CHECKED:
            # It is the same C under another name, so Cython need not run for both builds.
            module.name = module.name.replace("._compiled", "._checked")
            module.define_macros.append(("PyInit__compiled", "PyInit__checked"))
    return modules


# Cython's workers may import this file again.
if __name__ == "__main__":
    import_from_checkout()
    setup(
        packages=packages(),
        ext_modules=extensions(),
        options={"build_ext": {"parallel": os.cpu_count()}},
    )
