select riders.rider_id, riders.plan_code, riders.joined_on, stations.zone as home_zone
from {{ ref('stg_riders') }} as riders
left join {{ ref('stations') }} as stations on stations.station_id = riders.home_station_id
