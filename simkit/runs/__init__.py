"""From a scenario to a folder of Parquet files. Nothing here knows any game's rules."""
