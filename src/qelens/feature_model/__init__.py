"""The estimator of Chen et al.: its features and its regression, the same in training and in use."""
