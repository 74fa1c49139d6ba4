"""The bots that play by a learned net: `expert` and `mcts`."""
