import { parse, valueFromASTUntyped } from "graphql";

const parsed = new Map();

/**
 * Executes a GraphQL request against plain objects, with no schema: a reply has exactly the fields that were
 * selected. An object's `__typename` decides its fragments, and a field that is a function gets its arguments.
 */
export function execute({ query, variables, operationName }, root) {
  if (!parsed.has(query)) parsed.set(query, parse(query).definitions);
  const definitions = parsed.get(query);
  const named = (kind, name) => definitions.find((item) => item.kind === kind && (!name || item.name?.value === name));

  const select = (value, selections) => {
    if (value === null || value === undefined) return null;
    if (Array.isArray(value)) return value.map((item) => select(item, selections));
    if (selections.length === 0) return value;
    const fields = new Map();
    const collect = (list) => {
      for (const selection of list) {
        if (selection.kind === "Field") {
          const key = (selection.alias ?? selection.name).value;
          fields.set(key, [...(fields.get(key) ?? []), selection]);
          continue;
        }
        const fragment =
          selection.kind === "FragmentSpread" ? named("FragmentDefinition", selection.name.value) : selection;
        const type = fragment.typeCondition?.name.value;
        if (!value.__typename || ["Entity", value.__typename].includes(type)) collect(fragment.selectionSet.selections);
      }
    };
    collect(selections);
    return Object.fromEntries(
      [...fields].map(([key, same]) => {
        const found = value[same[0].name.value];
        const args = Object.fromEntries(
          same[0].arguments.map((arg) => [arg.name.value, valueFromASTUntyped(arg.value, variables)]),
        );
        const below = same.flatMap((field) => field.selectionSet?.selections ?? []);
        return [key, select(typeof found === "function" ? found(args) : found, below)];
      }),
    );
  };
  return select(root, named("OperationDefinition", operationName).selectionSet.selections);
}
