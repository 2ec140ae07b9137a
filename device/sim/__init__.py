"""Simulated players at a simulated table: for the demo, the tests and the benchmarks."""
