{% macro to_minutes(seconds) %}cast({{ seconds }} / 60.0 as double){% endmacro %}
