"""Learning: the update rule (`rules.py`), the one loop that applies it (`loop.py`), and its parts."""
