"""Propose the configuration that reproduces a set of Heiler files. proposal.py has the steps."""
