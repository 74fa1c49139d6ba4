"""The installed version."""

from importlib import metadata

DISTRIBUTION = "rftg-simkit"
VERSION = metadata.version(DISTRIBUTION)
