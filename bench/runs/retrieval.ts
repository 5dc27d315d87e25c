import MiniSearch from "minisearch";
import { joinNeighbours } from "../../src/catalog/catalog.js";
import { ContextBuilder } from "../../src/catalog/context/context.js";
import { contentStems } from "../../src/core/words.js";
import { generated, hidden, spider } from "./haystack.js";
import { median, round, verdict } from "./measure.js";

export const needsData = true;

const BUDGET = { tokens: 8000 };
/** The plain search has no budget of tokens, so the two are compared on their first tables. */
const FIRST = 15;
const SEEDS = [1, 2, 3];

/** For comparison: the best matches by BM25, each followed by the tables that its keys join. */
function plainSearch({ tables }) {
  const index = new MiniSearch({
    fields: ["name", "columns"],
    tokenize: contentStems,
    searchOptions: { boost: { name: 3 } },
  });
  index.addAll(
    tables.map(({ name, columns }) => ({ id: name, name, columns: columns.map((column) => column.name).join(" ") })),
  );
  const neighbours = joinNeighbours(tables);
  return (question) =>
    [
      ...new Set(
        index
          .search(question)
          .slice(0, FIRST)
          .flatMap(({ id }) => [id, ...neighbours.get(id)]),
      ),
    ].slice(0, FIRST);
}

function ownSearch(catalog) {
  const builder = new ContextBuilder(catalog, BUDGET, "sqlite");
  return (question) => builder.build(question).catalog.tables.map(({ name }) => name);
}

function recall(search, questions, most) {
  const missed = questions.filter(({ question, needs }) => {
    const found = search(question).slice(0, most);
    return !needs.every((name) => found.includes(name));
  });
  if (process.env.VERBOSE)
    for (const { question, needs } of missed) console.log(question, needs, search(question).slice(0, 5).join(" "));
  return (100 * (questions.length - missed.length)) / questions.length;
}

export async function run(data) {
  const { tables, questions } = await spider(data);
  const bare = tables.map(({ name }) => name.split(".")[1].toLowerCase());
  console.log(
    `${questions.length} questions on ${tables.length} of Spider's tables, among 10,000 generated ones. The mean of ${SEEDS.length} seeds:`,
  );
  for (const [title, borrow, aim] of [
    ["common column names", [], 95],
    ["colliding table names too", bare, 85],
  ]) {
    const catalogs = SEEDS.map((seed) => hidden(tables, generated(10_000, seed, borrow), seed));
    const mean = (searches, most) =>
      round(searches.reduce((sum, search) => sum + recall(search, questions, most), 0) / SEEDS.length, 1);
    const searches = catalogs.map(ownSearch);
    const [whole, own, plain] = [mean(searches), mean(searches, FIRST), mean(catalogs.map(plainSearch), FIRST)];
    verdict(
      `every table found, with ${title}`,
      `${whole}% in the context, and ${own}% among its first ${FIRST}, against ${plain}% for BM25 with key neighbours`,
      own >= aim,
      `${aim}%`,
    );
  }

  const sizes = [100 - tables.length, 10_000].map((amount) => {
    const catalog = hidden(tables, generated(amount, 1), 1);
    const started = performance.now();
    const search = ownSearch(catalog);
    return { tables: catalog.tables.length, search, indexed: performance.now() - started, times: [] };
  });
  for (let i = 0; i < 7; i++) {
    for (const { search, times } of sizes) {
      const started = performance.now();
      for (const { question } of questions) search(question);
      times.push((performance.now() - started) / questions.length);
    }
  }
  console.table(
    sizes.map(({ tables: size, indexed, times }) => ({
      tables: size,
      "ms to index": Math.round(indexed),
      "ms a context": round(median(times), 3),
    })),
  );
  const ratio = median(sizes[1].times) / median(sizes[0].times);
  verdict("time for a context, against 100 tables", round(ratio), ratio <= 5, "at most 5");
}
