import type {
  Acceptance,
  CaseState,
  ClientRequest,
  ModuleManifest,
  ModuleManifestStage,
  RequestStatus,
} from '#generated/api.ts';
import { stageOf } from './journey-rules.ts';

interface Standing {
  state: CaseState;
  acceptance: Acceptance['state'] | null;
  hasOpenQuestion: boolean;
  isTakenUp: boolean;
}

export function statusOfRequest({ state, acceptance, hasOpenQuestion, isTakenUp }: Standing): RequestStatus {
  if (state === 'cancelled') return 'cancelled';
  if (acceptance === 'waiting') return 'needs_acceptance';
  if (state === 'closed') return acceptance === 'accepted' ? 'accepted' : 'closed';
  if (hasOpenQuestion) return 'needs_answer';
  if (state === 'paused') return 'on_hold';
  if (acceptance === 'returned') return 'returned';
  return isTakenUp ? 'in_progress' : 'received';
}

export function isFinished(status: RequestStatus): boolean {
  return status === 'accepted' || status === 'closed' || status === 'cancelled';
}

/** The usual way on from a stage: each stage's first successor that has not been passed. */
function usualPath(manifest: ModuleManifest, from: string): ModuleManifestStage[] {
  const path: ModuleManifestStage[] = [];
  for (let key: string | undefined = from; key;) {
    const stage = stageOf(manifest, key);
    path.push(stage);
    key = stage.next.find((next) => !path.some((passed) => passed.key === next));
  }
  return path;
}

export function progressOfRequest(
  manifest: ModuleManifest,
  { entry, current }: { entry: string; current: string },
): { steps: ClientRequest['steps']; minutesAhead: number } {
  const ahead = usualPath(manifest, current);
  const usual = usualPath(manifest, entry);
  const behind = usual.slice(
    0,
    usual.findIndex((stage) => ahead.includes(stage)),
  );
  return {
    steps: [
      ...behind.map((stage) => ({ text: stage.customer_wording, state: 'done' as const })),
      ...ahead.map((stage, index) => ({
        text: stage.customer_wording,
        state: index === 0 ? ('doing' as const) : ('todo' as const),
      })),
    ],
    minutesAhead: ahead.reduce((sum, stage) => sum + stage.expected_minutes, 0),
  };
}
