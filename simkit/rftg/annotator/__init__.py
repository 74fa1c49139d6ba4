"""The rules compiled once more, with their `traced` calls, to replay stored games."""

TRACING = True
