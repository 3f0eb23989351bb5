"""The HTTP service and the workbench's page: parse, call, render."""
