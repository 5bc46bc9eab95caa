"""Setting up one run, and looking at its result."""
