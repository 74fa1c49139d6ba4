"""The report's parts that only New Frontiers has."""
