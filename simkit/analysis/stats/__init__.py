"""Estimates, intervals and verdicts, clustered on deals."""
