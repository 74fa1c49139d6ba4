"""The bundled styles of the `heuristic` bot."""
