"""Where commands run: on a database from this process, or in a deployment."""
