"""Starting the app, and what its server keeps for visitors."""
