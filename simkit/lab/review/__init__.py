"""`simkit review`: a verdict and a fair price for each new or changed card."""
