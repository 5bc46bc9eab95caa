"""The immutable network, and the task that a method is given."""
