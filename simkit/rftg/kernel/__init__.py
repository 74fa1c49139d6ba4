"""The compiled engine of Race for the Galaxy: one module per phase or rules module."""
