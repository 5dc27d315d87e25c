import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { RE2JS } from "re2js";
import { z } from "zod";
import { InputError, messageOf } from "../core/errors.js";
import { askedFor, foundIn, type OnCall } from "./calls.js";
import { fieldOf } from "./entities.js";
import type { CurrentCatalog, ServedCatalog } from "./served-catalog.js";

const MAX_HITS = 50;
const whole = (standard: number) => z.int().min(0).default(standard);
const optional = z.string().nullish();
const urn = z.string();
const searchArgs = { query: z.string().default("*"), filter: optional, num_results: whole(10), offset: whole(0) };

/** DataHub's read tools, under its names and with its arguments, over any catalog. There is no tool that writes. */
export function catalogServer(current: CurrentCatalog, onCall?: OnCall): McpServer {
  const server = new McpServer({ name: "metamend", version: "1" });
  const tool = <Shape extends z.ZodRawShape>(
    name: string,
    description: string,
    shape: Shape,
    answer: (args: z.infer<z.ZodObject<Shape>>, catalog: ServedCatalog) => object | Promise<object>,
  ): void => {
    const inputSchema: z.ZodRawShape = shape;
    server.registerTool(name, { description, inputSchema, annotations: { readOnlyHint: true } }, async (args) => {
      let catalog: ServedCatalog | undefined;
      try {
        catalog = await current();
        const value = await answer(z.object(shape).parse(args), catalog);
        const text = JSON.stringify(value);
        onCall?.({ tool: name, input: askedFor(args, catalog), ...foundIn(value, catalog), reply: text });
        const structuredContent = name === "get_entities" ? { result: value } : { ...value };
        return { content: [{ type: "text", text }], structuredContent };
      } catch (error) {
        onCall?.({ tool: name, input: askedFor(args, catalog), error: messageOf(error) });
        const text = `Error calling tool '${name}': ${messageOf(error)}`;
        return { isError: true, content: [{ type: "text", text }] };
      }
    });
  };
  /** Documents have a search of their own, and go by their titles. */
  const search = (documents: boolean) => (args: z.infer<z.ZodObject<typeof searchArgs>>, catalog: ServedCatalog) => {
    const hits = catalog.search(args.query, args.filter).filter(({ document }) => Boolean(document) === documents);
    const searchResults = hits
      .slice(args.offset, args.offset + Math.min(args.num_results, MAX_HITS))
      .map(({ urn, name }) => ({ entity: documents ? { urn, info: { title: name } } : { urn, properties: { name } } }));
    return { start: args.offset, count: searchResults.length, total: hits.length, searchResults };
  };

  tool(
    "search",
    "Finds datasets and glossary terms by their names and text. Use * for all, and a filter such as: entity_type = dataset.",
    { ...searchArgs, sort_by: optional, sort_order: optional },
    search(false),
  );
  tool(
    "search_documents",
    "Finds documents by their titles and text.",
    { ...searchArgs, semantic_query: optional },
    search(true),
  );
  tool(
    "get_entities",
    "Gives entities by URN. A dataset comes with its columns, keys, owners, tags, terms and documents.",
    { urns: z.union([z.array(urn), urn]) },
    ({ urns }, catalog) => {
      const given =
        typeof urns === "string" && urns.trim().startsWith("[") ? z.array(urn).parse(JSON.parse(urns)) : urns;
      if (typeof given === "string") return catalog.find(given)?.details() ?? catalog.table(given);
      return given.map((each) => catalog.find(each)?.details() ?? { error: `Entity ${each} not found`, urn: each });
    },
  );
  tool(
    "list_schema_fields",
    "Gives a page of a dataset's columns. Those that match the keywords come first.",
    { urn, keywords: z.array(z.string()).nullish(), limit: whole(100), offset: whole(0) },
    ({ urn: own, keywords, limit, offset }, catalog) => {
      const table = catalog.table(own);
      const matching = table.columns.filter(({ name, description }) =>
        keywords?.some((word) => `${name} ${description}`.toLowerCase().includes(word.toLowerCase())),
      );
      const all = [...new Set([...matching, ...table.columns])];
      const fields = all.slice(offset, offset + limit).map((column) => fieldOf(table, column));
      const remainingCount = Math.max(0, all.length - offset - fields.length);
      const counts = { totalFields: all.length, returned: fields.length, remainingCount };
      return { urn: own, fields, ...counts, matchingCount: keywords ? matching.length : null, offset };
    },
  );
  tool(
    "grep_documents",
    "Searches inside documents with an RE2 pattern. The pattern (?s).+ gives a whole text.",
    {
      urns: z.array(urn),
      pattern: z.string(),
      context_chars: whole(200),
      max_matches_per_doc: whole(5),
      start_offset: whole(0),
    },
    ({ urns, pattern, context_chars: around, max_matches_per_doc: most, start_offset: offset }, catalog) => {
      const regex = RE2JS.compile(pattern);
      const results = urns.flatMap((each) => {
        const { title, text = "" } = catalog.find(each)?.document ?? {};
        const matcher = regex.matcher(text.slice(offset));
        const matches = [];
        while (text !== "" && matcher.find()) {
          const [from, to] = [offset + matcher.start(), offset + matcher.end()];
          matches.push({ excerpt: text.slice(Math.max(offset, from - around), to + around), position: from });
        }
        return matches.length > 0
          ? { urn: each, title, matches: matches.slice(0, most), total_matches: matches.length }
          : [];
      });
      const total = results.reduce((sum, result) => sum + result.total_matches, 0);
      return { results, total_matches: total, documents_with_matches: results.length };
    },
  );
  tool(
    "get_lineage",
    "Gives the tables that a dataset is built from, or that are built from it. Three hops or more means all.",
    {
      urn,
      column: optional,
      query: optional,
      filter: optional,
      upstream: z.boolean().default(true),
      max_hops: whole(1),
      max_results: whole(30),
      offset: whole(0),
    },
    async ({ urn: own, column, upstream, max_hops: hops, max_results: most, offset }, catalog) => {
      if (column) throw new InputError("usage", "Lineage is served by table, and not by column.");
      const direction = upstream ? "upstream" : "downstream";
      const degrees = new Map([[catalog.table(own).name, 0]]);
      for (const [name, degree] of degrees) {
        if ((degree >= hops && hops < 3) || degrees.size > offset + most + 1) break;
        for (const next of (await catalog.related(name))[direction])
          if (!degrees.has(next)) degrees.set(next, degree + 1);
      }
      const searchResults = [...degrees]
        .slice(1 + offset, 1 + offset + most)
        .map(([name, degree]) => ({ entity: { urn: catalog.urnOfTable(name) ?? name, name }, degree }));
      const [total, returned] = [degrees.size - 1, searchResults.length];
      return { [`${direction}s`]: { total, searchResults, offset, returned, hasMore: offset + returned < total } };
    },
  );
  tool(
    "get_dataset_queries",
    "Gives the saved queries that read a dataset.",
    { urn, column: optional, source: optional, start: whole(0), count: whole(10) },
    async ({ urn: own, start, count }, catalog) => {
      const { queries } = await catalog.related(catalog.table(own).name);
      const shown = queries.slice(start, start + count).map(({ name, sql }) => ({
        properties: { name, statement: { value: sql, language: "SQL" } },
        subjects: [own],
      }));
      return { start, count: shown.length, total: queries.length, queries: shown };
    },
  );
  return server;
}
