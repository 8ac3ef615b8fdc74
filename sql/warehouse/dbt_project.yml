name: pimbridge
profile: pimbridge
require-dbt-version: [">=1.11.0", "<2.0.0"]

flags:
  send_anonymous_usage_stats: false

on-run-start: "{{ set_up_schemas() }}"

models:
  pimbridge:
    +materialized: view
    staging:
      +materialized: ephemeral
    silver:
      +schema: silver
    gold:
      +schema: gold

snapshots:
  pimbridge:
    +schema: gold
