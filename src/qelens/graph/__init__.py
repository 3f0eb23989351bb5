"""The terminology graph: its store and its term matcher."""
