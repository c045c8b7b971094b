"""The example encounters, one a file. `tests/benchmarks/examples.py` forecasts them all."""
