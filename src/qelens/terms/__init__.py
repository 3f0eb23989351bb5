"""The term check: which of a graph's terms a pair has, and which of them went wrong."""
