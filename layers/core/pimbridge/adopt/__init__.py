"""Find the configuration that reproduces Heiler's files. proposal.py has the steps."""
