"""Word links, and the projection of a span through them."""
