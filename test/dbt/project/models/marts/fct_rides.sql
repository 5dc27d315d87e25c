{{ config(alias='journeys') }}

select ride_id, rider_id, station_id, cast(started_at as date) as ride_date, minutes, fare, status, bike_kind
from {{ ref('int_timed_rides') }}
