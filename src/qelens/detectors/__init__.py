"""What measures a batch of segments: the rules, the terms and each model."""
