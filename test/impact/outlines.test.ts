import { expect, test } from "vitest";
import { compareColumns, compareRows, isRedefined } from "../../src/impact/dbt/compare/outlines.js";
import { tableOutline } from "../../src/sql/outline/outline.js";
import { readOutline } from "../../src/sql/outline/read-outline.js";

const TABLES = { t: ["id", "a", "b"], u: ["id", "c"] };
const read = (sql) =>
  readOutline(sql, "duckdb", ([id]) =>
    tableOutline(
      { id, label: id, open: !TABLES[id] },
      (TABLES[id] ?? []).map((name) => ({ name, key: name })),
    ),
  );

/** The kinds of clause and the columns that differ. */
function differences(before, after) {
  const outlines = { before: read(before), after: read(after) };
  const rows = compareRows(outlines);
  const { kept, added, dropped } = compareColumns(outlines, () => false);
  return [
    ...rows.map(({ kind }) => kind),
    ...kept.flatMap((both) => (isRedefined(both, rows.length > 0) ? both.before.name : [])),
    ...kept.flatMap(({ before: old, after: now }) =>
      old.name.toLowerCase() === now.name.toLowerCase() ? [] : `${old.name}>${now.name}`,
    ),
    ...dropped.map(({ name }) => `-${name}`),
    ...added.map(({ name }) => `+${name}`),
  ].join(" ");
}

const OUTER = "from t left join x using (id)";

test.each([
  ["select a+b as s from t", 'SELECT /* sum */ (x.a + "b") s FROM t AS x -- done', ""],
  [
    "select a * 2 as s from t where b > 1",
    "with i as (select * from t), f as (select a * 2 as d, b from i) select d as s from f where b > 1",
    "",
  ],
  ["select * from t", "select id, a, b from t", ""],
  ["select a from t where a = 1 and b != 2", "select a from t where 2 <> b and (1 = a) order by a", ""],
  ["select a::int as a from t", "select cast(a as INT) as a from t", ""],
  ["select a, c from t join u using (id)", "select a, c from t inner join u on u.id = t.id", ""],
  ["select a, b, count(*) n from t group by 1, 2", "select a, b, count(*) n from t group by all", ""],
  ["select x from other o where o.y", "with w as (select * from other) select w.x from w where y", ""],
  ["select a + 1 as s from t", "select a + 1 as z from t", "s>z"],
  ["select a + 1 as s from t", "select a + 2 as z from t", "-s +z"],
  ["select a, b from t", "select b as a, a as b from t", "a b"],
  ["select (a + b) * 2 s, id from t", "select a + b * 2 s, id from t", "s"],
  ["select a - b s from t", "select b - a s from t", "s"],
  ["select a::decimal(9, 2) s from t", "select a::decimal(9, 0) s from t", "s"],
  ["select cast(a as int) s from t", "select try_cast(a as int) s from t", "s"],
  ["select count(a) s from t", "select count(distinct a) s from t", "s"],
  ["select sum(a) over (order by b) s from t", "select sum(a) over (order by b desc) s from t", "s"],
  [
    "select sum(a) over (order by b rows 1 preceding) s from t",
    "select sum(a) over (order by b range 1 preceding) s from t",
    "s",
  ],
  [
    "select sum(a) over w s from t window w as (order by b)",
    "select sum(a) over w s from t window w as (order by id)",
    "s",
  ],
  ["select x.a from t x join t y on x.id = y.b", "select y.a from t x join t y on x.id = y.b", "a"],
  ["select (select max(c) from u where u.id = t.id) m from t", "select (select max(c) from u) m from t", "m"],
  ["select * replace (a + 1 as a) from t", "select * exclude (b) from t", "a -b"],
  [
    `with x as (select id, coalesce(c, 0) c from u) select c ${OUTER}`,
    `with x as (select * from u) select coalesce(c, 0) c ${OUTER}`,
    "c",
  ],
  [
    "select rank() over (order by a) r from t where b > 0",
    "select r from (select b, rank() over (order by a) r from t) where b > 0",
    "r",
  ],
  ["select a from t where b like 'x'", "select a from t where b ilike 'x'", "filter"],
  ["select a from t where b = 'x'", "select a from t where b = 'X'", "filter"],
  ["select a from t where b in (1)", "select a from t where b not in (1)", "filter"],
  ["select a from t where a = 1 and b = 2", "select a from t where a = 1 or b = 2", "filter"],
  [
    "with x as (select a, b * 2 d from t) select a from x where d > 1",
    "with x as (select a, b * 3 d from t) select a from x where d > 1",
    "filter",
  ],
  [
    `with x as (select * from u where c > 1) select a ${OUTER}`,
    `with x as (select * from u) select a ${OUTER} where c > 1`,
    "filter",
  ],
  [
    "select a from t left join u on t.id = u.id and c > 1",
    "select a from t left join u on t.id = u.id where c > 1",
    "join filter",
  ],
  ["select a from t left join u using (id)", "select a from t join u using (id)", "join"],
  ["select id from t", "select id from u", "source"],
  ["select a from t", "select distinct a from t", "grouping"],
  ["select id from t union all select id from u", "select id from t union select id from u", "grouping"],
  [
    "select id from t where id > 1 union all select id from t",
    "select id from t union all select id from t where id > 2",
    "filter",
  ],
  ["select a from t order by b nulls first limit 1", "select a from t order by b nulls last limit 1", "grouping"],
  ["select a from (select * from t limit 5) where b > 1", "select a from t where b > 1 limit 5", "grouping"],
])("%s | %s", (before, after, expected) => {
  expect(differences(before, after)).toBe(expected);
});

test.each([
  "select a from t using sample 5",
  "pivot t on a",
  "select columns('a') from t",
  "select * rename (a as z) from t",
  "frob",
])("%s has no outline", (sql) => expect(read(sql)).toBeUndefined());
