"""Training the estimator's network, and adapting it to a user's labels."""
