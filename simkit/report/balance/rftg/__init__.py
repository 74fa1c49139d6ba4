"""The report's parts that only Race for the Galaxy has."""
