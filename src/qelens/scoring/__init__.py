"""Run the checks, then compute the scores and the verdict."""
