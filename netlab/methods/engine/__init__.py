"""The compiled loops that run every relational classifier."""
