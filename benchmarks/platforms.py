"""Builds the kernels for other compilers and platforms, and holds each against gcc's on x86 Linux.

    python -m benchmarks.platforms clang musl
    python -m benchmarks.platforms arm windows old-gcc --arm DIR --windows DIR --old-gcc FILE

docs/development.md says what to install. Each build that can run here must print the checksums of
tools/checksums.py that gcc's does, and clang's must be nearly as fast. Builds are kept in
build/platforms.
"""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import click

from benchmarks.support.timers import Timer, race

ROOT = Path(__file__).parents[1]
NET = "simkit_bots.expert.kernel"
"""The kernel that has the vector code."""
SLOWEST = 0.85
TIMED = ("random", "heuristic", "expert:depth=0", "expert")


@dataclass(frozen=True)
class Build:
    """One compiler's build of the checkout."""

    name: str
    compiler: str
    python: Sequence[str] = (sys.executable,)
    """The command that runs it, if any does here."""
    options: Sequence[str] = ()
    """For `build_ext`."""
    variables: dict[str, str] = field(default_factory=dict)
    only_net: bool = False
    """Whether the other kernels are gcc's."""

    @property
    def folder(self) -> Path:
        return ROOT / "build" / "platforms" / self.name / "lib"

    @property
    def environment(self) -> dict[str, str]:
        return os.environ | self.variables | {"PYTHONPATH": str(self.folder)}

    def make(self) -> None:
        """Through setup.py, so that its choice of flags is tested too."""
        if not shutil.which(self.compiler):
            raise click.ClickException(f"{self.name}: {self.compiler} is not installed")
        self.folder.mkdir(parents=True, exist_ok=True)
        steps = ["egg_info", f"--egg-base={self.folder}", "build", f"--build-lib={self.folder}"]
        steps += [f"--build-temp={self.folder.with_name('temp')}", "build_ext", *self.options]
        steps += [f"--only={NET}"] * self.only_net
        tools = {"CC": self.compiler, "LDSHARED": f"{self.compiler} -shared"}
        command = [sys.executable, "setup.py", "--quiet", *steps]
        if subprocess.run(command, cwd=ROOT, env=os.environ | self.variables | tools).returncode:
            raise click.ClickException(f"{self.name}: the build failed")
        for built in GCC.folder.rglob("*.so"):
            own = self.folder / built.relative_to(GCC.folder)
            if self.only_net and not own.parent.match(NET.replace(".", "/")):
                shutil.copy2(built, own)
            if self.name == "windows":
                shutil.copy2(own, own.with_name("_compiled.pyd"))

    def checksums(self) -> str:
        """What tools/checksums.py prints, or how it failed."""
        command = [*self.python, str(ROOT / "tools" / "checksums.py")]
        done = subprocess.run(
            command, env=self.environment, input="", capture_output=True, text=True
        )
        if done.returncode:
            raise click.ClickException(f"{self.name}: {shlex.join(command)} failed\n{done.stderr}")
        return done.stdout


GCC = Build("gcc", "gcc")
CLANG = Build("clang", "clang")


def _arm(home: Path) -> Build:
    emulator = ["qemu-aarch64", "-cpu", "neoverse-n1", "-L", "/usr/aarch64-linux-gnu"]
    headers = f"--include-dirs={home}/include/python{sysconfig.get_python_version()}"
    # The host's own choice of a BLAS kernel would mean nothing there.
    variables = {"OPENBLAS_CORETYPE": "ARMV8"}
    python = [*emulator, f"{home}/bin/python"]
    return Build("arm", "aarch64-linux-gnu-gcc", python, [headers], variables)


def _windows(home: Path) -> Build:
    options = [f"--include-dirs={home}/include", f"--link-objects={home}/libs/python3.lib"]
    variables = {"WINEDLLOVERRIDES": "ucrtbase=n,b", "WINEPATH": f"{home};{home}/Library/bin"}
    python = ["wine", f"{home}/python.exe"] if shutil.which("wine") else []
    return Build("windows", "x86_64-w64-mingw32-gcc", python, options, variables)


def relative_speeds(build: Build, turns: int) -> dict[str, float]:
    """For each bot, its speed over gcc's, in 4-player games."""
    with (
        Timer(sys.executable, GCC.environment) as usual,
        Timer(sys.executable, build.environment) as other,
    ):
        return {bot: race({"players": 4}, (usual, bot), (other, bot), turns).ratio for bot in TIMED}


def _named(name: str, places: dict[str, Path | None]) -> Build:
    if name == "clang":
        return CLANG
    if name == "musl":
        return Build(name, "musl-gcc", python=())
    if (place := places[name.replace("-", "_")]) is None:
        raise click.UsageError(f"{name} needs --{name}")
    if name == "old-gcc":
        return Build(name, str(place), only_net=True)
    return _arm(place) if name == "arm" else _windows(place)


_PLACE = click.Path(exists=True, resolve_path=True, path_type=Path)


@click.command(help=__doc__)
@click.argument(
    "names", nargs=-1, type=click.Choice(["clang", "musl", "arm", "windows", "old-gcc"])
)
@click.option("--arm", type=_PLACE, help="A conda environment for linux-aarch64.")
@click.option("--windows", type=_PLACE, help="A conda environment for win-64.")
@click.option("--old-gcc", type=_PLACE, help="That compiler.")
@click.option("--turns", type=click.IntRange(4), default=60, show_default=True)
def main(names: Sequence[str], turns: int, **places: Path | None) -> None:
    builds, faults = [_named(name, places) for name in names], []
    GCC.make()
    click.echo(f"gcc:\n{(wanted := GCC.checksums())}")
    for build in builds:
        build.make()
        if not build.python:
            click.echo(f"{build.name}: compiled, and not run")
        elif (found := build.checksums()) == wanted:
            click.echo(f"{build.name}: the same checksums")
        else:
            faults.append(f"{build.name} has other checksums:\n{found}")
    if CLANG in builds:
        for bot, speed in relative_speeds(CLANG, turns).items():
            click.echo(f"clang: {bot} plays at {speed:.0%} of gcc's speed")
            faults += [f"clang is too slow for {bot}"] * (speed < SLOWEST)
    if faults:
        raise click.ClickException("\n".join(faults))


if __name__ == "__main__":
    main()
