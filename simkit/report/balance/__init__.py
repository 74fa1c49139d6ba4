"""The balance report: what it says about each topic, and its page."""
