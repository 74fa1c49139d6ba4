"""The `human` bot: a person at the terminal."""

from .bot import HumanBot

__all__ = ["HumanBot"]
