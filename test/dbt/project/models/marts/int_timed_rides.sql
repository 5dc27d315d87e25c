{{ config(materialized='ephemeral') }}

select *, {{ to_minutes('seconds') }} as minutes
from {{ ref('stg_rides') }}
