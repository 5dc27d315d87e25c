import { z } from "zod";
import { packageVersion } from "../../core/version.js";
import { API_ROOT, type Operation } from "./operation.js";
import { problem, SHAPES } from "./shapes.js";

const uri = (id?: string): string => `#/components/schemas/${id}`;
const json = (shape: z.ZodType) => ({
  content: { "application/json": { schema: { $ref: uri(SHAPES.get(shape)?.id) } } },
});

/** An OpenAPI 3.1 document, from the very schemas that check requests and replies. */
export function openApiDocument(operations: readonly Operation[]): object {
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
    const id = key === path ? [] : [{ name: "id", in: "path", required: true, schema: { type: "string" } }];
    paths[key] ??= {};
    paths[key][method] = {
      operationId: name,
      summary,
      security: [{ token: [scope] }],
      parameters: [...id, ...query],
      ...(method === "post" && { requestBody: { required: required.length > 0, ...json(input) } }),
      responses: {
        [status]: { description: "It worked", ...json(reply) },
        default: { description: "It did not", ...json(problem) },
      },
    };
  }
  // As inputs, replies allow further fields, which later releases may add.
  const { schemas } = z.toJSONSchema(SHAPES, { uri, io: "input" });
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
