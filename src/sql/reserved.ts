import type { Dialect } from "../core/schema.js";

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

/** What each engine reserves beyond the words that are quoted everywhere. A test holds each list against its engine. */
export const ALSO_RESERVED: Readonly<Record<Dialect, ReadonlySet<string>>> = {
  sqlite: new Set(),
  duckdb: words("columns generated map struct try_cast tuple"),
  postgres: words("current_catalog current_schema localtimestamp system_user"),
  // MariaDB's too, since one dialect serves both.
  mysql: words(`accessible asensitive before bigint blob cascade char character continue convert cube cume_dist cursor
    day_hour day_microsecond day_minute day_second declare delayed delete_domain_id dense_rank deterministic distinctrow
    do_domain_ids dual each elseif empty enclosed escaped external first_value float4 float8 force fulltext generated get
    grouping high_priority hour_microsecond hour_minute hour_second ignore_domain_ids infile inout insensitive int1 int2
    int3 int4 int8 io_after_gtids io_before_gtids iterate json_table last_value library linear localtimestamp longblob
    longtext low_priority manual master_bind master_demote_to_replica master_demote_to_slave
    master_ssl_verify_server_cert maxvalue mediumblob mediumint mediumtext middleint minute_microsecond minute_second
    modifies no_write_to_binlog nth_value ntile numeric of optimize optimizer_costs optionally outfile over page_checksum
    parallel parse_vcol_expr percent_rank portion procedure read_write reads recursive ref_system_id regexp resignal
    restrict revoke rlike row_number schemas second_microsecond sensitive separator sets smallint spatial specific
    sql_big_result sql_buffer_result sql_cache sql_calc_found_rows sql_no_cache sql_small_result sqlexception sqlstate
    sqlwarning ssl starting stats_auto_recalc stats_persistent stats_sample_pages stored straight_join terminated
    tinyblob tinyint tinytext undo unlock unsigned utc_date utc_time utc_timestamp varbinary varchar varcharacter varying
    vector virtual while year_month zerofill`),
};
