"""Speed beside peers. Run one from the top of the checkout: `python -m benchmarks.NAME`."""
