"""From bytes to tables of text: one reader for each kind of file."""
