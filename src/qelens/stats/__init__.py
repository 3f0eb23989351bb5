"""Correlations and resampling on plain numbers."""
