import { datasetParts, isEdited, kindOf } from "./gms-graph.js";

// The stand-in's records as the aspects that GMS stores, which its REST endpoints give.

export function keyAspect(urn) {
  const id = urn.split(":").slice(3).join(":");
  const [platform, name, origin] = datasetParts(urn);
  const [type, value] = {
    dataset: ["DatasetKey", { platform: `urn:li:dataPlatform:${platform}`, name, origin }],
    glossaryTerm: ["GlossaryTermKey", { name: id }],
    tag: ["TagKey", { name: id }],
    document: ["DocumentKey", { id }],
  }[kindOf(urn)];
  return { [`com.linkedin.metadata.key.${type}`]: value };
}

const STAMP = { time: 0, actor: "urn:li:corpuser:unknown" };

const labels = ({ tags = [], terms = [] } = {}) => ({
  ...(tags.length > 0 && { globalTags: { tags: tags.map((tag) => ({ tag })) } }),
  ...(terms.length > 0 && { glossaryTerms: { terms: terms.map((urn) => ({ urn })), auditStamp: STAMP } }),
});

/** Only those that have been written. */
export function aspectsOf(urn, { aspects, removed, fields = [], upstreams } = {}) {
  const edited = fields.filter(isEdited);
  return {
    ...aspects,
    ...(removed !== undefined && { status: { removed } }),
    ...(upstreams && { upstreamLineage: { upstreams: upstreams.map((dataset) => ({ dataset, type: "COPY" })) } }),
    ...(fields.length > 0 && {
      schemaMetadata: {
        schemaName: datasetParts(urn)[1],
        platformSchema: { "com.linkedin.schema.MySqlDDL": { tableSchema: "" } },
        fields: fields.map(({ path, type, description, key, ingested }) => ({
          fieldPath: path,
          nullable: true,
          description,
          type: { type: { "com.linkedin.schema.StringType": {} } },
          nativeDataType: type,
          recursive: false,
          ...labels(ingested),
          isPartOfKey: !!key,
        })),
      },
    }),
    ...(edited.length > 0 && {
      editableSchemaMetadata: {
        created: STAMP,
        editableSchemaFieldInfo: edited.map((field) => ({
          fieldPath: field.path,
          description: field.edited,
          ...labels(field),
        })),
      },
    }),
  };
}

/** OpenAPI's versioned read. No history is kept, so only version 0, the current one, is there. */
export function batchGet(state, requests) {
  return requests.map(({ urn, ...wanted }) => {
    const found = Object.entries(aspectsOf(urn, state.get(urn)))
      .filter(([name]) => wanted[name]?.headers["If-Version-Match"] === "0")
      .map(([name, value]) => [name, { value, systemMetadata: { version: "1" } }]);
    return { urn, ...Object.fromEntries(found) };
  });
}
