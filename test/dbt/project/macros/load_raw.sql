{# Stands in for the loader that would fill the sources. #}
{% macro load_raw() %}
  create schema if not exists raw;
  create table if not exists raw.riders as
  select
    i::integer as id,
    'rider' || i || '@example.com' as email,
    ['M', 'P', 'M', 'S', 'P'][i % 5 + 1] as plan_code,
    (i % 6 + 1)::integer as home_station_id,
    date '2024-01-01' + (i * 9)::integer as joined_on,
    timestamp '2025-01-01 08:00:00' + to_days(i::integer) as updated_at
  from range(1, 41) t(i);
  create table if not exists raw.rides as
  select
    i::integer as id,
    (i * 7 % 37 + 1)::integer as rider_id,
    (i * 5 % 6 + 1)::integer as station_id,
    timestamp '2025-03-01 06:00:00' + to_hours(i * 7) as started_at,
    (240 + i * 37 % 2400)::integer as seconds,
    (150 + i * 53 % 900)::integer as fare,
    case when i % 11 = 0 then 'X' when i % 13 = 0 then 'R' else 'C' end as status,
    case when i % 4 = 0 then 2 else 1 end as bike_kind,
    i % 29 = 0 as is_duplicate
  from range(1, 301) t(i);
{% endmacro %}
