"""The questions that Race for the Galaxy and New Frontiers share, but another game may not."""
