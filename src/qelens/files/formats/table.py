"""Tables and JSON Lines."""

from qelens.files.table_jobs import read_table_job as read

__all__ = ["read"]
