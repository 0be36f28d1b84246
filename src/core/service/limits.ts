const KIB = 1024;
const MIB = 1024 * KIB;

export const LIMITS = {
  jsonBodyBytes: MIB,
  nesting: 64,
  messagePayloadBytes: 16 * KIB,
  fileBytes: 25 * MIB,
  /** Uploads under way on one server. */
  uploads: 64,
  uploadsOfCaller: 32,
  /** The largest input that is worked on by the thread that answers requests. */
  smallInputBytes: 16 * KIB,
  hubMessageBytes: 32 * KIB,
  hubBacklogBytes: MIB,
  ledgerLineBytes: MIB,
  pageItems: 500,
  /** For the rows in one reply, which leaves room for the rest of it in 32 kB. */
  agentReplyBytes: 24 * KIB,
  writeRows: 50_000,
  writeBytes: 32 * MIB,
  toolOutputBytes: 4 * MIB,
  proofBytes: 64 * MIB,
  proofRecords: 20_000,
} as const;

export function formatBytes(bytes: number): string {
  if (bytes < KIB) return `${bytes} B`;
  const [size, unit] = bytes < MIB ? [bytes / KIB, 'KiB'] : [bytes / MIB, 'MiB'];
  return `${Number(size.toFixed(1))} ${unit}`;
}
