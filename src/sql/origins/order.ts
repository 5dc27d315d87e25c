import { everyNode, type Node, type Query } from "../syntax/tree.js";
import { anyOf } from "../words.js";

const TAKES_IN_TURN = anyOf(
  "first last any_value arbitrary list listagg (array|string|jsonb?(_\\w+)?)_agg json_\\w*(group|agg)\\w* group_concat",
);
const PLACES = anyOf("row_number ntile lag lead (first|last|nth)_value");

/** Whether any part of a query takes rows in the order in which they come, having none of its own. */
export function takesInOrder(query: Query): boolean {
  return everyNode(query).some(lacksOrder);
}

export function picksFirstOfEach({ parts }: Query): boolean {
  return parts.some(({ body }) => body.kind === "select" && body.distinctOn.length > 0);
}

function lacksOrder(node: Node): boolean {
  if (node.kind === "query") return node.order.length === 0 && (node.limits.length > 0 || picksFirstOfEach(node));
  if (node.kind === "select") return node.from.some(({ join }) => join.includes("positional"));
  if (node.kind !== "call" || node.order?.length || node.over?.order.length) return false;
  return TAKES_IN_TURN.test(node.name) || PLACES.test(node.name) || (node.over?.frame.length ?? 0) > 0;
}
