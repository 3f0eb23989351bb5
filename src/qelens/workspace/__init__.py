"""Jobs under review: their store, people's edits, and what comes of them."""
