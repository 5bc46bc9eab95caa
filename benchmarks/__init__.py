"""Timings, beside the fastest peer. Run one as `python -m benchmarks.NAME` from the checkout."""
