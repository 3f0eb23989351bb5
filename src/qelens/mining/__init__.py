"""A translation memory in, a graph out."""
