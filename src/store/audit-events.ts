/** Every action, under the kind of event by which the log is filtered. */
export const EVENT_KINDS = {
  drafts: ["drafted", "superseded", "stale"],
  approvals: ["approved", "approval-withdrawn", "applied"],
  edits: ["edited", "answered"],
  rejections: ["rejected"],
  proofs: ["proved"],
  reverts: ["reverting", "reverted"],
  memory: ["memory-edited", "memory-promoted", "memory-retired", "memory-restored"],
  catalog: ["catalog-imported", "catalog-synced", "tag-removed"],
  incidents: ["opened", "resolved", "dismissed"],
  people: ["invitation-made", "invitation-accepted", "invitation-withdrawn", "member-removed"],
  workspace: ["workspace-renamed"],
  tokens: ["token-made", "token-revoked"],
  connections: ["connection-changed"],
  schedules: ["schedule-added", "schedule-paused", "schedule-resumed", "schedule-removed"],
  suites: [
    "suite-deleted",
    "suite-restored",
    "suite-replaced",
    "question-edited",
    "question-deleted",
    "question-restored",
    "answer-marked-wrong",
    "answer-unmarked",
  ],
} as const;

export type EventKind = keyof typeof EVENT_KINDS;
export type Action = (typeof EVENT_KINDS)[EventKind][number];
