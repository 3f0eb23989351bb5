"""Run the detectors, then judge what they found."""
