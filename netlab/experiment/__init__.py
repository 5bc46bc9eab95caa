"""One run: from a network and settings to a result."""
