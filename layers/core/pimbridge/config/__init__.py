"""A unit's configuration: its settings, columns and decorators, and checking and moving them."""
