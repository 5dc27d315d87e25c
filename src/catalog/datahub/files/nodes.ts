import { z } from "zod";
import type { Link, Node } from "../../lineage/node.js";
import { listOf, part, text } from "../../loose-shapes.js";
import { columnName, describeUrn, parseFieldUrn } from "../urns.js";

const urns = listOf(text);
const edges = listOf(z.object({ destinationUrn: text }).transform(({ destinationUrn }) => destinationUrn));
const byColumn = listOf(z.object({ upstreams: urns, downstreams: urns }));
const titled = part({ name: text, title: text });

/** The aspects that say what an asset reads and feeds. */
const lineageAspects = z.object({
  upstreamLineage: part({ upstreams: listOf(z.object({ dataset: text })), fineGrainedLineages: byColumn }),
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
  inputFields: part({ fields: listOf(z.object({ schemaFieldUrn: text })) }),
  mlFeatureProperties: part({ sources: urns }),
  mlPrimaryKeyProperties: part({ sources: urns }),
  mlModelProperties: part({ name: text, mlFeatures: urns }),
  siblings: part({ siblings: urns }),
  dataJobInfo: titled,
  datasetProperties: part({ name: text, customProperties: part({ dbt_unique_id: text }) }),
});

const KINDS = ["dataset", "chart", "dashboard", "dataJob", "mlFeature", "mlPrimaryKey", "mlModel"];

/** Undefined for an entity that has no place in lineage. */
export function nodeOf(
  urn: string,
  aspects: unknown,
  rest: Pick<Node, "owners" | "tags" | "terms" | "table" | "columns" | "assertions">,
): Node | undefined {
  const described = describeUrn(urn);
  if (!KINDS.includes(described.kind)) return undefined;
  const {
    upstreamLineage,
    dataJobInputOutput: job,
    chartInfo,
    dashboardInfo,
    inputFields,
    ...own
  } = lineageAspects.parse(aspects);
  const reads = [
    upstreamLineage.upstreams.map(({ dataset }) => dataset),
    [
      job.inputDatasets,
      job.inputDatasetEdges,
      job.inputDatajobs,
      job.inputDatajobEdges,
      chartInfo.inputs,
      chartInfo.inputEdges,
    ],
    [
      dashboardInfo.charts,
      dashboardInfo.chartEdges,
      dashboardInfo.datasets,
      dashboardInfo.datasetEdges,
      dashboardInfo.dashboards,
    ],
    [own.mlFeatureProperties.sources, own.mlPrimaryKeyProperties.sources, own.mlModelProperties.mlFeatures],
  ].flat(2);
  const fields = (list: readonly string[]) => list.flatMap((one) => parseFieldUrn(one) ?? []);
  const links: Link[] = [
    ...reads.map((from) => ({ from, to: urn })),
    ...[...job.outputDatasets, ...job.outputDatasetEdges].map((to) => ({ from: urn, to })),
    ...[...upstreamLineage.fineGrainedLineages, ...job.fineGrainedLineages].flatMap(({ upstreams, downstreams }) =>
      fields(upstreams).flatMap((from) =>
        fields(downstreams).map((to) => ({
          from: from.urn,
          fromColumn: columnName(from.field),
          to: to.urn,
          toColumn: columnName(to.field),
        })),
      ),
    ),
    ...fields(inputFields.fields.map(({ schemaFieldUrn }) => schemaFieldUrn)).map((from) => ({
      from: from.urn,
      fromColumn: columnName(from.field),
      to: urn,
    })),
  ];
  return {
    ...described,
    name:
      own.datasetProperties.name ||
      chartInfo.title ||
      dashboardInfo.title ||
      own.dataJobInfo.name ||
      own.mlModelProperties.name ||
      described.name,
    dbtId: own.datasetProperties.customProperties.dbt_unique_id || null,
    siblings: own.siblings.siblings,
    links: links.filter(({ from, to }) => from && to),
    ...rest,
  };
}
