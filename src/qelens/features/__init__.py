"""What an estimator sees, the same in training and in use."""
