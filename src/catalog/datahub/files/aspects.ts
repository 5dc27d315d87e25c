import { z } from "zod";
import { listOf, part, text } from "../../loose-shapes.js";
import { columnName } from "../urns.js";

// An entity's aspects, as a file of DataHub's has them.

/** A list of objects, as the URN that each has under this key. */
const urnsAt = (key: string) => listOf(z.object({ [key]: text }).transform((item) => item[key] ?? ""));
const urns = listOf(text);
const labels = { globalTags: part({ tags: urnsAt("tag") }), glossaryTerms: part({ terms: urnsAt("urn") }) };
const field = z
  .object({
    fieldPath: text,
    description: text,
    nativeDataType: text,
    isPartOfKey: z.boolean().catch(false),
    ...labels,
  })
  .transform((own) => ({ ...own, name: columnName(own.fieldPath) }));
const named = part({ name: text, displayName: text, definition: text });
const checked = part({ dataset: text, entity: text, nativeType: text, fields: urns });
const byColumn = listOf(z.object({ upstreams: urns, downstreams: urns }));
const edges = urnsAt("destinationUrn");

export const entityAspects = z.object({
  status: part({ removed: z.boolean().catch(false) }),
  subTypes: part({ typeNames: listOf(z.string()) }),
  deprecation: part({ deprecated: z.boolean().catch(false) }),
  datasetProperties: part({ name: text, description: text, customProperties: part({ dbt_unique_id: text }) }),
  editableDatasetProperties: part({ description: text }),
  schemaMetadata: part({
    fields: listOf(field),
    primaryKeys: listOf(z.string()),
    foreignKeys: listOf(z.object({ sourceFields: urns, foreignFields: urns, foreignDataset: text })),
  }),
  editableSchemaMetadata: part({ editableSchemaFieldInfo: listOf(field) }),
  ownership: part({ owners: urnsAt("owner") }),
  ...labels,
  queryProperties: part({ name: text, description: text, statement: part({ value: text }) }),
  querySubjects: part({ subjects: urnsAt("entity") }),
  assertionInfo: part({
    type: text,
    description: text,
    datasetAssertion: checked,
    fieldAssertion: checked,
    freshnessAssertion: checked,
    volumeAssertion: checked,
    sqlAssertion: checked,
    schemaAssertion: checked,
    customAssertion: checked,
  }),
  glossaryTermInfo: named,
  tagProperties: named,
  corpUserInfo: named,
  corpGroupInfo: named,
  documentInfo: part({ title: text, contents: part({ text }), relatedAssets: urnsAt("asset") }),

  siblings: part({ siblings: urns }),
  upstreamLineage: part({ upstreams: urnsAt("dataset"), fineGrainedLineages: byColumn }),
  dataJobInfo: named,
  dataJobInputOutput: part({
    ...{ inputDatasets: urns, inputDatasetEdges: edges, inputDatajobs: urns, inputDatajobEdges: edges },
    ...{ outputDatasets: urns, outputDatasetEdges: edges, fineGrainedLineages: byColumn },
  }),
  chartInfo: part({ title: text, inputs: urns, inputEdges: edges }),
  dashboardInfo: part({
    title: text,
    charts: urns,
    chartEdges: edges,
    datasets: urns,
    datasetEdges: edges,
    dashboards: edges,
  }),
  inputFields: part({ fields: urnsAt("schemaFieldUrn") }),
  mlFeatureProperties: part({ sources: urns }),
  mlPrimaryKeyProperties: part({ sources: urns }),
  mlModelProperties: part({ name: text, mlFeatures: urns }),
});

export type EntityAspects = z.infer<typeof entityAspects>;
