"""Scoring a whole job: its workers, its journal and the gate for CI."""
