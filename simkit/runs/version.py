"""The installed version."""

from importlib import metadata

VERSION = metadata.version("rftg-simkit")
