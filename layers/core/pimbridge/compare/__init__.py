"""Read two feeds, and say how they differ."""
