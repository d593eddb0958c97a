"""One file that holds any store, and restores into any other."""
