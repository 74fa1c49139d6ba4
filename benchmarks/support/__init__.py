"""What the benchmarks and the tests share."""
