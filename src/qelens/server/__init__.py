"""The HTTP service and the review page: parse, call, render."""
