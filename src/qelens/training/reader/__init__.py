"""Training the head that turns the second reader's states into scores and marks."""
