"""One module per file format, each giving or taking records."""
