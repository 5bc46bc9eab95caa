"""Setting up, running and showing a study of many runs."""
