with source as (
    select * from {{ source('raw', 'rides') }}
)

select id as ride_id, rider_id, station_id, started_at, seconds, fare, status, bike_kind
from source
where not is_duplicate
