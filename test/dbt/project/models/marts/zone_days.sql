select stations.zone, rides.ride_date, count(*) as rides, sum(rides.minutes) as minutes_ridden
from {{ ref('fct_rides') }} as rides
join {{ ref('stations') }} as stations using (station_id)
where rides.status = 'C'
group by 1, 2
