# pimbridge sets these variables from its own connection. libpq reads the other PG* ones itself.
pimbridge:
  target: unit
  outputs:
    unit:
      type: postgres
      host: "{{ env_var('PGHOST') }}"
      port: "{{ env_var('PGPORT', '5432') | as_number }}"
      dbname: "{{ env_var('PGDATABASE') }}"
      user: "{{ env_var('PGUSER') }}"
      password: "{{ env_var('DBT_ENV_SECRET_PASSWORD', '') }}"
      schema: "warehouse_{{ env_var('PIMBRIDGE_UNIT') }}"
      threads: 2
