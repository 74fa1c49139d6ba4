"""`simkit tune`: studies, their targets, and the search for the smallest edit."""
