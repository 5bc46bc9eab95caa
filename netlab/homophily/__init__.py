"""Measures of whether like links to like, from the known labels alone."""
