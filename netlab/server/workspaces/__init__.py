"""A visitor's files, corrections and typed labels, and where they are kept."""
