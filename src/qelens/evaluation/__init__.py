"""Agreement with human labels, pass thresholds and system rankings."""
