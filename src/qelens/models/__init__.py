"""Running a model directory, without torch."""
