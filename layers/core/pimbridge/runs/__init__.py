"""A run: write a feed, check it, and publish or hold it."""
