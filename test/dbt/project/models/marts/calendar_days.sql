select date '2024-01-01' + i::integer as date_day from range(731) t(i)
