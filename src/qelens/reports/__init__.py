"""Results for people: the terminal, tables and HTML."""
