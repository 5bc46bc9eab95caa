"""Experiments of many runs: their design, the runner, and the statistics of their results."""
