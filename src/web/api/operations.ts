import type { Operation } from "./operation.js";
import { REVIEW_OPERATIONS } from "./review.js";
import { RUN_OPERATIONS } from "./runs.js";

/** Every route of the API. A test walks this list with no token, a narrow one, and another workspace's. */
export const OPERATIONS: readonly Operation[] = [...RUN_OPERATIONS, ...REVIEW_OPERATIONS];
