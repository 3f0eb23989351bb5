"""The small network that reads the encoder's view of a pair: what it sees, and the words that it blames."""
