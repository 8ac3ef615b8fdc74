{#
    dbt's own view materialization drops a view on every build. That waits for its readers, and
    takes with it any view that an analyst has made on top. This one leaves an unchanged view alone.
#}
{% materialization view, adapter='postgres' %}
    {% set view = this.incorporate(type='view') %}
    {% set existing = load_cached_relation(this) %}
    {% if existing and not existing.is_view %}
        {% do adapter.drop_relation(existing) %}
    {% endif %}

    {{ run_hooks(pre_hooks, inside_transaction=false) }}
    {{ run_hooks(pre_hooks) }}

    {% call statement('main') %}
        create temporary view wanted_view as {{ sql }}
        ;
        do $$
        declare
            wanted text := pg_get_viewdef('wanted_view'::regclass);
        begin
            drop view wanted_view;
            if wanted is distinct from pg_get_viewdef(to_regclass('{{ view }}')) then
                begin
                    execute 'create or replace view {{ view }} as ' || wanted;
                exception when invalid_table_definition then  -- a column has gone or changed
                    drop view {{ view }} cascade;
                    execute 'create view {{ view }} as ' || wanted;
                end;
            end if;
        end $$
    {% endcall %}

    {% do apply_grants(view, config.get('grants'), should_revoke=true) %}
    {% do persist_docs(view, model) %}
    {{ run_hooks(post_hooks) }}
    {% do adapter.commit() %}
    {{ run_hooks(post_hooks, inside_transaction=false) }}

    {{ return({'relations': [view]}) }}
{% endmaterialization %}
