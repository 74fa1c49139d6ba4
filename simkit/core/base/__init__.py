"""The half of a game that every game shares. A game's file of the same name completes each."""
