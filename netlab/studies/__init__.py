"""Experiments of many runs: what to run, running it, and what the rows say."""
