import type { Link, Node } from "../../lineage/node.js";
import { columnName, describeUrn, parseFieldUrn } from "../urns.js";
import type { EntityAspects } from "./aspects.js";

const KINDS = ["dataset", "chart", "dashboard", "dataJob", "mlFeature", "mlPrimaryKey", "mlModel"];

/** What an entity's own aspects say of its place in lineage. Undefined if it has none. */
export function nodeOf(
  urn: string,
  own: EntityAspects,
): Omit<Node, "owners" | "tags" | "terms" | "table" | "assertions"> | undefined {
  const described = describeUrn(urn);
  if (!KINDS.includes(described.kind)) return undefined;
  const { datasetProperties: dataset, chartInfo, dashboardInfo, dataJobInfo, mlModelProperties: model } = own;
  return {
    ...described,
    name: dataset.name || chartInfo.title || dashboardInfo.title || dataJobInfo.name || model.name || described.name,
    dbtId: dataset.customProperties.dbt_unique_id || null,
    siblings: own.siblings.siblings,
    links: linksOf(urn, own).filter(({ from, to }) => from && to),
    columns: own.schemaMetadata.fields.map(({ name, nativeDataType }) => ({ name, type: nativeDataType })),
  };
}

function linksOf(urn: string, own: EntityAspects): Link[] {
  const { upstreamLineage, dataJobInputOutput: job, chartInfo: chart, dashboardInfo: board } = own;
  const reads = [
    upstreamLineage.upstreams,
    [job.inputDatasets, job.inputDatasetEdges, job.inputDatajobs, job.inputDatajobEdges],
    [chart.inputs, chart.inputEdges],
    [board.charts, board.chartEdges, board.datasets, board.datasetEdges, board.dashboards],
    [own.mlFeatureProperties.sources, own.mlPrimaryKeyProperties.sources, own.mlModelProperties.mlFeatures],
  ].flat(2);
  const fields = (urns: readonly string[]) => urns.flatMap((one) => parseFieldUrn(one) ?? []);
  const sources = (urns: readonly string[]) =>
    fields(urns).map((one) => ({ from: one.urn, fromColumn: columnName(one.field) }));
  return [
    ...reads.map((from) => ({ from, to: urn })),
    ...[...job.outputDatasets, ...job.outputDatasetEdges].map((to) => ({ from: urn, to })),
    ...[...upstreamLineage.fineGrainedLineages, ...job.fineGrainedLineages].flatMap(({ upstreams, downstreams }) =>
      sources(upstreams).flatMap((source) =>
        fields(downstreams).map((to) => ({ ...source, to: to.urn, toColumn: columnName(to.field) })),
      ),
    ),
    ...sources(own.inputFields.fields).map((source) => ({ ...source, to: urn })),
  ];
}
