// The GraphQL side of the stand-in for GMS. `state` holds plain records by URN:
//   dataset   { description, edited, fields, owners, tags, terms, keys, upstreams, queries, deprecated, view, custom }
//   any asset also has `columnUpstreams`: [{ dataset, from, to }], where a chart's have no `to`
//   field     { path, type, description, key, ingested: { tags, terms } }, and in the edited layer { edited, tags, terms }
//   assertion { on, info, runs: [[millis, result]], removed }, the newest run last
//   term, tag { name, description };  user, group { name };  document { aspects, indexed }
// A term or tag with no name has only its key, as ingestion leaves one that it merely refers to. `removed` is a soft delete.

const SEARCH_WINDOW = 10_000;

const TYPES = {
  dataset: ["Dataset", "DATASET"],
  glossaryTerm: ["GlossaryTerm", "GLOSSARY_TERM"],
  tag: ["Tag", "TAG"],
  corpuser: ["CorpUser", "CORP_USER"],
  corpGroup: ["CorpGroup", "CORP_GROUP"],
  document: ["Document", "DOCUMENT"],
  chart: ["Chart", "CHART"],
  dashboard: ["Dashboard", "DASHBOARD"],
  dataJob: ["DataJob", "DATA_JOB"],
  mlModel: ["MLModel", "MLMODEL"],
  assertion: ["Assertion", "ASSERTION"],
};

export const kindOf = (urn) => urn.split(":")[2];
export const datasetParts = (urn) => /dataPlatform:([^,]+),(.+),(\w+)\)$/.exec(urn)?.slice(1) ?? [];

export const isEdited = ({ edited, tags, terms }) => [edited, tags, terms].some((value) => value !== undefined);

export function graph(state, view = () => true) {
  const indexed = () => [...state.keys()].filter((urn) => state.get(urn).indexed !== false);
  const searchable = () => indexed().filter((urn) => !state.get(urn).removed);

  function entity(urn) {
    // GMS makes an entity up from the key of any URN that it is asked for.
    const record = state.get(urn) ?? {};
    const [__typename, type] = TYPES[kindOf(urn)];
    const { name, description, aspects } = record;
    const own = {
      assertion: () => assertion(record),
      dataset: () => dataset(urn, record),
      document: () => ({ info: aspects?.documentInfo }),
    }[kindOf(urn)]?.();
    return {
      __typename,
      urn,
      type,
      ...(own ?? {
        name,
        hierarchicalName: urn.split(":")[3],
        properties: name && { name, displayName: name, description },
        ownership: owned(record),
      }),
    };
  }

  const assertion = ({ on, info, runs, removed = false }) => ({
    info,
    status: { removed },
    runEvents: ({ limit }) => ({
      runEvents: runs
        .toReversed()
        .slice(0, limit)
        .map(([timestampMillis, type]) => ({ timestampMillis, asserteeUrn: on, result: { type } })),
    }),
  });

  const owned = ({ owners = [] }) => ({
    owners: owners.map((owner) => ({ owner: entity(owner), type: "DATA_STEWARD" })),
  });

  const labels = ({ tags = [], terms = [] } = {}) => ({
    tags: { tags: tags.map((urn) => ({ tag: entity(urn) })) },
    glossaryTerms: { terms: terms.map((urn) => ({ term: entity(urn) })) },
  });

  function dataset(urn, record) {
    const [platform, name] = datasetParts(urn);
    const { fields = [], keys = [], custom = {} } = record;
    const paths = (names) => names.map((fieldPath) => ({ fieldPath }));
    const customProperties = Object.entries(custom).map(([key, value]) => ({ key, value }));
    return {
      name,
      platform: { urn: `urn:li:dataPlatform:${platform}`, name: platform },
      properties: { name: record.name ?? name.split(".").at(-1), description: record.description, customProperties },
      editableProperties: { description: record.edited },
      subTypes: { typeNames: [record.view ? "View" : "Table"] },
      deprecation: record.deprecated && { deprecated: true, note: record.deprecated },
      ownership: owned(record),
      ...labels(record),
      schemaMetadata: {
        name,
        fields: fields.map(({ path, type, description, key, ingested }) => ({
          fieldPath: path,
          nativeDataType: type,
          description,
          isPartOfKey: !!key,
          ...labels(ingested),
        })),
        foreignKeys: keys.map(({ from, to, dataset: parent }) => ({
          sourceFields: paths(from),
          foreignFields: paths(to),
          foreignDataset: { urn: parent },
        })),
      },
      editableSchemaMetadata: {
        editableSchemaFieldInfo: fields.filter(isEdited).map((field) => ({
          fieldPath: field.path,
          description: field.edited,
          ...labels(field),
        })),
      },
      relatedDocuments({ input }) {
        const all = searchable().filter((other) =>
          state.get(other).aspects?.documentInfo?.relatedAssets?.some(({ asset }) => asset === urn),
        );
        return {
          start: 0,
          count: Math.min(all.length, input.count),
          total: all.length,
          documents: all.slice(0, input.count).map(entity),
        };
      },
    };
  }

  function matches(urn, { field, condition, values, negated }) {
    const [platform, , environment] = datasetParts(urn);
    const own = {
      _entityType: [TYPES[kindOf(urn)][1]],
      "platform.keyword": [`urn:li:dataPlatform:${platform}`],
      origin: [environment],
      tags: state.get(urn).tags,
      entity: [state.get(urn).on],
      relatedAssets: state.get(urn).aspects?.documentInfo.relatedAssets?.map(({ asset }) => asset),
      editedFieldTags: state.get(urn).fields?.flatMap(({ tags = [] }) => tags),
      editedFieldGlossaryTerms: state.get(urn).fields?.flatMap(({ terms = [] }) => terms),
    }[field];
    return (own ?? []).some((value) => condition === "EXISTS" || values.includes(value)) !== !!negated;
  }

  /** Like GMS, it tries a dbt sibling where the dataset lacks the column, and reports success all the same. */
  function target({ resourceUrn, subResource }) {
    if (!state.has(resourceUrn)) throw new Error(`Failed to update ${resourceUrn}. Entity does not exist.`);
    if (!subResource) return state.get(resourceUrn);
    const name = datasetParts(resourceUrn)[1].toLowerCase();
    const siblings = [resourceUrn, ...[...state.keys()].filter((urn) => datasetParts(urn)[1]?.toLowerCase() === name)];
    const field = siblings.flatMap((urn) => state.get(urn).fields ?? []).find(({ path }) => path === subResource);
    if (!field) throw new Error(`Failed to update ${resourceUrn}. Field ${subResource} does not exist.`);
    return field;
  }

  const link =
    (list, urnsOf) =>
    ({ input }) => {
      const missing = urnsOf(input).find((urn) => !state.has(urn));
      if (missing) throw new Error(`Failed to validate label with urn ${missing}. Urn does not exist.`);
      for (const item of input.resources.map(target))
        item[list] = [...new Set([...(item[list] ?? []), ...urnsOf(input)])];
      return true;
    };

  const unlink =
    (list, field) =>
    ({ input }) => {
      for (const item of input.resources.map(target))
        item[list] = (item[list] ?? []).filter((urn) => !input[field].includes(urn));
      return true;
    };

  return {
    entity: ({ urn }) => entity(urn),
    entities: ({ urns }) => urns.map(entity),
    me: { corpUser: { urn: "urn:li:corpuser:tester", username: "tester", exists: true } },
    globalViewsSettings: { defaultView: "urn:li:dataHubView:default" },
    searchAcrossEntities({ input: { query, types, orFilters, viewUrn, start = 0, count } }) {
      const text = (urn) => JSON.stringify([urn, state.get(urn)]).toLowerCase();
      const hits = searchable()
        .filter((urn) => !viewUrn || view(urn))
        .filter((urn) => !types?.length || types.includes(TYPES[kindOf(urn)][1]))
        .filter((urn) => !orFilters?.length || orFilters.some(({ and }) => and.every((rule) => matches(urn, rule))))
        .filter(
          (urn) => query === "*" || (query.toLowerCase().match(/\w+/g) ?? []).every((word) => text(urn).includes(word)),
        );
      return {
        start,
        count,
        total: Math.min(hits.length, SEARCH_WINDOW),
        searchResults: hits.slice(start, start + count).map((urn) => ({ entity: entity(urn) })),
      };
    },
    scrollAcrossEntities({ input: { types, count, scrollId } }) {
      const all = indexed().filter((urn) => types.includes(TYPES[kindOf(urn)][1]));
      const end = Number(scrollId ?? 0) + count;
      return {
        nextScrollId: end < all.length ? String(end) : null,
        searchResults: all.slice(end - count, end).map((urn) => ({ entity: entity(urn) })),
      };
    },
    /** One hop, whatever degree is asked for. Like GMS, it groups columns under their datasets, and minds their case. */
    searchAcrossLineage({ input: { urn, direction, count } }) {
      const [, dataset = urn, column] = /^urn:li:schemaField:\((.*\)),(.*)\)$/.exec(urn) ?? [];
      const edges = [...state].flatMap(([reader, { upstreams = [], columnUpstreams = [] }]) =>
        column === undefined
          ? upstreams.map((read) => [[read], [reader]])
          : columnUpstreams.map(({ dataset: read, from, to }) => [
              [read, from],
              [reader, to],
            ]),
      );
      const ends = edges
        .map((edge) => (direction === "UPSTREAM" ? edge.toReversed() : edge))
        .flatMap(([[own, field], other]) =>
          own === dataset && field === column && state.has(other[0]) ? [other] : [],
        );
      const step = (fieldPath) => ({ __typename: "SchemaFieldEntity", type: "SCHEMA_FIELD", urn, fieldPath });
      const hits = [...new Set(ends.map(([hit]) => hit))].map((hit) => ({
        entity: entity(hit),
        degree: 1,
        paths: ends.flatMap(([other, field]) =>
          other === hit && column ? { path: [step(column), ...(field ? [step(field)] : [])] } : [],
        ),
      }));
      return { total: hits.length, searchResults: hits.slice(0, count) };
    },
    listQueries({ input }) {
      const [urn] = input.orFilters[0].and.find(({ field }) => field === "entities").values;
      const queries = (state.get(urn)?.queries ?? []).map(({ name, sql }) => ({
        urn: `urn:li:query:${name}`,
        properties: { name, statement: { value: sql, language: "SQL" } },
        subjects: [{ dataset: { urn } }],
      }));
      return { start: 0, count: queries.length, total: queries.length, queries };
    },
    updateDescription({ input }) {
      if (kindOf(input.resourceUrn) === "glossaryTerm" && !target(input).name)
        throw new Error("Properties for this Glossary Term do not yet exist!");
      target(input)[kindOf(input.resourceUrn) === "dataset" ? "edited" : "description"] = input.description;
      return true;
    },
    batchAddTerms: link("terms", (input) => input.termUrns),
    batchRemoveTerms: unlink("terms", "termUrns"),
    batchRemoveTags: unlink("tags", "tagUrns"),
    batchRemoveOwners: unlink("owners", "ownerUrns"),
    batchAddTags: link("tags", (input) => input.tagUrns),
    batchAddOwners: link("owners", (input) => input.owners.map(({ ownerUrn }) => ownerUrn)),
  };
}
