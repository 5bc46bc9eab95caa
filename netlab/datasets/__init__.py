"""Networks by name: the samples, the benchmarks and generated ones. ``netlab.load`` starts here."""
