"""Feature and node selection (Senliol, Cataltepe and Sonmez, section 4), from known labels only."""
