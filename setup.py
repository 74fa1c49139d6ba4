"""Finds the packages, and compiles the kernels. The rest of the build is in pyproject.toml."""

import importlib.util
import os
import sys
import sysconfig
import tomllib
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

ROOT = Path(__file__).parent
sys.path.insert(0, str(ROOT))

from tools import compilers  # noqa: E402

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
ENGINE = os.environ.get("SIMKIT_ENGINE")
CHECKED = ENGINE == "checked"
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")
"""Whether the build serves every later Python too. A free-threaded one has no such interface."""
PYTHON = sys.version_info[:2]


def import_from_checkout() -> None:
    """Make the translator see this checkout's uncompiled source, not an installed build."""
    os.environ["SIMKIT_ENGINE"] = "python"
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
    """One kernel package as an extension module. `BuildKernels` adds its source and flags."""
    macros = [("Py_LIMITED_API", "0x{:02x}{:02x}0000".format(*PYTHON))] if STABLE_ABI else []
    # It is the same C under another name, so Cython need not run for both builds.
    macros += [("PyInit__compiled", "PyInit__checked")] if CHECKED else []
    return Extension(
        f"{package}._checked" if CHECKED else f"{package}._compiled",
        [],
        include_dirs=["tools"],
        depends=sorted(path.as_posix() for path in Path("tools").glob("*.h")),
        define_macros=macros,
        extra_link_args=compilers.CHECKS if CHECKED else [],
        py_limited_api=STABLE_ABI,
    )


def package_of(module: Extension) -> str:
    return module.name.rpartition(".")[0]


def updated(path: Path, text: str) -> str:
    """A file with this text. It keeps its time if it had it already, so nothing is built again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists() or path.read_text("utf-8") != text:
        path.write_text(text, "utf-8")
    return str(path)


def c_files(kernels: list[str]) -> list[str]:
    """Translate kernel packages to C."""
    from Cython.Build import cythonize

    import_from_checkout()
    from tools.translate import translate

    modules = []
    for package in kernels:
        path = Path("build", "cython", package.replace(".", "_") + "__compiled.pyx")
        modules.append(Extension(f"{package}._compiled", [updated(path, translate(package))]))
    modules = cythonize(modules, quiet=True, nthreads=os.cpu_count() or 1)
    return [module.sources[0] for module in modules]


def remove_other_builds(built: Path) -> None:
    """Python would load one that is for its own version first, however old."""
    for suffix in EXTENSION_SUFFIXES:
        if (other := built.with_name(built.name.partition(".")[0] + suffix)) != built:
            other.unlink(missing_ok=True)


class BuildKernels(build_ext):
    """It tries the compiler before the slow steps, and stops at the first failure."""

    user_options = [*build_ext.user_options, ("only=", None, "build this kernel package alone")]

    def initialize_options(self) -> None:
        super().initialize_options()
        self.only = self.failed = None

    def _try(self, name: str, header: str) -> None:
        text = f"#include <{header}>\nint main(void) {{ return 0; }}\n"
        source = updated(Path("build", "trials", f"{name}.c"), text)
        self.compiler.compile([source], output_dir=self.build_temp)

    def _working_compiler(self) -> compilers.Compiler:
        try:
            self._try("compiler", "stdlib.h")
        except (CCompilerError, ExecError, PlatformError, OSError) as error:
            sys.exit(compilers.no_compiler(error))
        try:
            self._try("python", "Python.h")
        except (CCompilerError, ExecError):
            sys.exit(compilers.no_headers(sysconfig.get_path("include")))
        if self.compiler.compiler_type == "msvc":
            return compilers.Compiler("msvc", "Microsoft's C compiler")
        return compilers.Compiler.of(self.compiler.compiler_so)

    def build_extensions(self) -> None:
        compiler = self._working_compiler()
        self.extensions = [m for m in self.extensions if self.only in (None, package_of(m))]
        sources = c_files(list(map(package_of, self.extensions)))
        for module, source in zip(self.extensions, sources, strict=True):
            module.sources = [source]
            module.extra_compile_args = compiler.flags(package_of(module), CHECKED)
            settings = f"{compiler} {module.extra_compile_args} {module.define_macros}"
            module.depends.append(updated(Path(self.build_temp, f"{module.name}.txt"), settings))
        super().build_extensions()
        if self.failed:
            sys.exit(compilers.compile_error(self.failed, compiler))

    def build_extension(self, module: Extension) -> None:
        if self.failed:
            return
        try:
            super().build_extension(module)
        except (CCompilerError, ExecError):
            self.failed = package_of(module)

    def run(self) -> None:
        super().run()
        for module in self.extensions:
            remove_other_builds(Path(self.build_lib, self.get_ext_filename(module.name)))
            remove_other_builds(Path(self.get_ext_fullpath(module.name)))


# Cython's workers may import this file again.
if __name__ == "__main__":
    setup(
        packages=packages(),
        ext_modules=[] if ENGINE == "python" else list(map(extension, KERNELS)),
        cmdclass={"build_ext": BuildKernels},
        options={
            "build_ext": {"parallel": os.cpu_count()},
            "bdist_wheel": {"py_limited_api": STABLE_ABI and "cp{}{}".format(*PYTHON)},
        },
    )
