"""Comparing the variables and tags of two texts, for the rules `placeholder` and `plural`."""
