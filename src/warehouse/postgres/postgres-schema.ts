// What is asked of the system catalog.

/** What an extension brings, as pg_stat_statements does its views, is not the user's. */
const USER_TABLES = `pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
  AND c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition AND n.nspname !~ '^(pg_|information_schema$)'
  AND has_schema_privilege(n.oid, 'USAGE')
  AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')`;

export const COLUMNS = `
  SELECT n.nspname, c.relname, CASE WHEN c.relkind IN ('v', 'm') THEN 'view' ELSE 'table' END,
    obj_description(c.oid, 'pg_class'), a.attname,
    COALESCE('enum(' || (SELECT string_agg(quote_literal(enumlabel), ', ' ORDER BY enumsortorder)
                         FROM pg_enum WHERE enumtypid = a.atttypid) || ')',
             format_type(COALESCE(NULLIF(t.typbasetype, 0), a.atttypid), a.atttypmod)),
    col_description(c.oid, a.attnum)
  FROM ${USER_TABLES}
  JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
  JOIN pg_type t ON t.oid = a.atttypid
  WHERE has_column_privilege(c.oid, a.attnum, 'SELECT')
  ORDER BY n.nspname, c.relname, a.attnum`;

export const KEYS = `
  SELECT n.nspname, c.relname, k.conname, a.attname, pn.nspname, p.relname, pa.attname
  FROM ${USER_TABLES}
  JOIN pg_constraint k ON k.conrelid = c.oid AND k.contype IN ('p', 'f')
  CROSS JOIN LATERAL unnest(k.conkey, k.confkey) WITH ORDINALITY AS part (own, other, place)
  JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = part.own
  LEFT JOIN pg_class p ON p.oid = k.confrelid
  LEFT JOIN pg_namespace pn ON pn.oid = p.relnamespace
  LEFT JOIN pg_attribute pa ON pa.attrelid = p.oid AND pa.attnum = part.other
  ORDER BY k.conname, part.place`;

export const DEFINITIONS = `
  WITH RECURSIVE part (schema, relation, attribute, field, type) AS (
    SELECT n.nspname, c.relname, a.attname, '' COLLATE "C", a.atttypid
    FROM ${USER_TABLES} JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
    UNION SELECT schema, relation, attribute, concat_ws('.', NULLIF(field, ''), f.attname) COLLATE "C",
      COALESCE(f.atttypid, NULLIF(t.typelem, 0), t.typbasetype)
    FROM part JOIN pg_type t ON t.oid = part.type
    LEFT JOIN pg_attribute f ON f.attrelid = t.typrelid AND f.attnum > 0 AND NOT f.attisdropped)
  SELECT 'view', n.nspname, c.relname, '', pg_get_viewdef(c.oid) FROM ${USER_TABLES} WHERE c.relkind IN ('v', 'm')
  UNION ALL SELECT 'generated', n.nspname, c.relname, a.attname, pg_get_expr(d.adbin, d.adrelid)
  FROM ${USER_TABLES} JOIN pg_attrdef d ON d.adrelid = c.oid
  JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum = d.adnum AND a.attgenerated <> ''
  UNION ALL SELECT DISTINCT 'field', schema, relation, attribute, field::text FROM part WHERE field <> ''
  UNION ALL SELECT 'routine', '', '', CASE WHEN l.lanname IN ('sql', 'plpgsql') THEN p.prosrc ELSE '' END, p.proname::text
  FROM pg_proc p JOIN pg_language l ON l.oid = p.prolang JOIN pg_namespace n ON n.oid = p.pronamespace
  WHERE n.nspname !~ '^(pg_|information_schema$)'
    AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_proc'::regclass AND objid = p.oid AND deptype = 'e')`;

export const WRITE_ACCESS = `
  SELECT 'it is a superuser' FROM pg_roles WHERE rolname = current_user AND rolsuper
  UNION ALL SELECT 'it can change ' || c.oid::regclass FROM ${USER_TABLES}
  WHERE has_table_privilege(c.oid, 'INSERT, UPDATE, DELETE, TRUNCATE') LIMIT 1`;
