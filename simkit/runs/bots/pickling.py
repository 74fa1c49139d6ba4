"""Pickling for a worker, which may be on another operating system."""

import io
from pathlib import Path
from typing import Any

import cloudpickle


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, value: object) -> Any:
        """Linux cannot make a `WindowsPath`, nor Windows a `PosixPath`."""
        if isinstance(value, Path) and type(value).__module__.startswith("pathlib"):
            return Path, (value.as_posix(),)
        return super().reducer_override(value)


def pickled(value: object) -> bytes:
    """A class or a function goes by value if it is from a script or a notebook."""
    file = io.BytesIO()
    _Pickler(file).dump(value)
    return file.getvalue()
