select rider_id, plan_code, joined_on
from {{ ref('stg_riders') }}
where joined_on < date '2024-10-01'
