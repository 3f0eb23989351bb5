"""Model directories, and the encoder that other models build on."""
