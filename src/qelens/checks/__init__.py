"""One module for each rule: a pair in, findings out."""
