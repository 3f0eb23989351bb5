"""One module per check: a pair in, findings out."""
