"""What every game shares: the contract for games and bots, keyed randomness, kernel tools."""
