"""Training the estimator of Chen et al."""
