select id as rider_id, email, plan_code, home_station_id, joined_on, updated_at
from {{ source('raw', 'riders') }}
