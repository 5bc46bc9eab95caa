"""Recognising files that netlab wrote, so that a prediction is never read as a label."""
