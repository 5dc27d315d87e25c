import { z } from "zod";
import { packageVersion } from "../../core/version.js";
import { API_ROOT, type Operation } from "./operation.js";
import { problem, SHAPES } from "./shapes.js";

const uri = (id: string): string => `#/components/schemas/${id}`;

/** An OpenAPI 3.1 document, from the very schemas that check requests and replies. */
export function openApiDocument(operations: readonly Operation[]): object {
  const registry = z.registry<{ id: string }>();
  const nameOf = (schema: z.ZodType, usual: string): string => {
    const id = SHAPES.get(schema)?.id ?? usual;
    if (!registry.has(schema)) registry.add(schema, { id });
    const item =
      schema instanceof z.ZodObject && schema.shape.items instanceof z.ZodArray && schema.shape.items.element;
    if (item instanceof z.ZodType) nameOf(item, `${id}Item`);
    return id;
  };
  const json = (schema: z.ZodType, usual: string) => ({
    content: { "application/json": { schema: { $ref: uri(nameOf(schema, usual)) } } },
  });
  const paths: Record<string, Record<string, object>> = {};
  for (const { name, method, path, summary, scope, status = 200, input, reply } of operations) {
    const { properties = {}, required = [] } = z.toJSONSchema(input, { io: "input" });
    const query = Object.entries(method === "get" ? properties : {}).map(([field, schema]) => ({
      name: field,
      in: "query",
      required: required.includes(field),
      schema,
    }));
    const key = path.replace(":id", "{id}");
    paths[key] = {
      ...paths[key],
      [method]: {
        operationId: name,
        summary,
        security: [{ token: [scope] }],
        parameters: [
          ...(key === path ? [] : [{ name: "id", in: "path", required: true, schema: { type: "string" } }]),
          ...query,
        ],
        ...(method === "post" && { requestBody: { required: required.length > 0, ...json(input, `${name}Request`) } }),
        responses: {
          [status]: { description: "It worked", ...json(reply, `${name}Reply`) },
          default: { description: "It did not", ...json(problem, "Problem") },
        },
      },
    };
  }
  // As inputs, replies allow further fields, which later releases may add.
  const { schemas } = z.toJSONSchema(registry, { uri, io: "input" });
  return {
    openapi: "3.1.0",
    info: { title: "Metamend", version: packageVersion() },
    servers: [{ url: API_ROOT }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: Object.fromEntries(
        Object.entries(schemas).map(([id, { $id: _, $schema: __, ...schema }]) => [id, schema]),
      ),
    },
  };
}
