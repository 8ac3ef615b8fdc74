"""Silver and Gold. Python hands over entity versions and a run's items; dbt makes the tables."""
