"""From tables with settled roles to a network."""
