"""What languages do to words. Offsets always point into the original text."""
