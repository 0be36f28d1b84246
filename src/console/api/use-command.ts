import { useMutation } from '@tanstack/react-query';
import type { ClientPathsWithMethod, FetchOptions, MethodResponse } from 'openapi-fetch';
import { use, useRef, type SetStateAction } from 'react';
import { DecisionScopeContext } from '#console/decision-scope.ts';
import type { paths } from '#generated/api.ts';
import { busyForMs, http, isWorthRetrying } from './client.ts';
import { readDraft, sentFrom, writeDraft } from './draft-store.ts';
import { refreshAll } from './refresh.ts';
import { useDraft } from './use-draft.ts';

type CommandPath = ClientPathsWithMethod<typeof http, 'post'>;
type Request<Path extends CommandPath> = FetchOptions<paths[Path]['post']>;
type Result<Path extends CommandPath> = MethodResponse<typeof http, 'post', Path>;

export interface Command<Path extends CommandPath> {
  /** Gives the server's answer, or undefined if it failed. It never throws: `error` then says why. */
  run: (request: Request<Path>) => Promise<Result<Path> | undefined>;
  isPending: boolean;
  error: Error | null;
  reset: () => void;
}

interface Intent {
  request: string;
  key: string;
}

const AUTOMATIC_RETRIES = 3;

/** Not crypto.randomUUID: a page on plain HTTP does not have it. */
export function newIdempotencyKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/**
 * One intent keeps one Idempotency-Key until it succeeds, through automatic retries and the person's own,
 * so a lost reply never makes a command run twice. Given the name of the `draft` that it sends, the key lasts
 * through a reload as the draft does. Inside a `DecisionGuard` that is inert, nothing is sent.
 */
export function useCommand<Path extends CommandPath>(path: Path, draft?: string): Command<Path> {
  const scope = use(DecisionScopeContext);
  const intent = useRef<Intent>(undefined);
  const { mutateAsync, isPending, error, reset } = useMutation({
    async mutationFn({ request, key }: { request: Request<Path>; key: string }) {
      const init = { ...request, headers: { 'Idempotency-Key': key } };
      return (await http.POST(path as '/cases', init as never)).data as Result<Path>;
    },
    retry: (failures, cause) => failures < AUTOMATIC_RETRIES && isWorthRetrying(cause),
    retryDelay: (failures, cause) => busyForMs(cause) ?? 300 * 2 ** failures,
    // After a refusal too: it often means that the page was behind.
    onSettled: (_result, cause) => (cause && isWorthRetrying(cause) ? undefined : refreshAll()),
  });

  async function run(request: Request<Path>): Promise<Result<Path> | undefined> {
    if (scope?.isInert) return undefined;
    const text = JSON.stringify(request);
    if (draft) intent.current ??= readDraft(sentFrom(draft)) as Intent | undefined;
    if (intent.current?.request !== text) intent.current = { request: text, key: newIdempotencyKey() };
    if (draft) writeDraft(sentFrom(draft), intent.current);
    scope?.onSent();
    try {
      const result = await mutateAsync({ request, key: intent.current.key });
      intent.current = undefined;
      if (draft) writeDraft(sentFrom(draft), undefined);
      scope?.onAnswered();
      return result;
    } catch (refusal) {
      scope?.onAnswered(refusal as Error);
      return undefined;
    }
  }

  return { run, isPending, error, reset };
}

/** A command with the draft that it sends, which is discarded once the command has succeeded. */
export function useDraftCommand<Path extends CommandPath, Value>(
  path: Path,
  name: string,
  empty: Value,
): [Command<Path>, Value, (next: SetStateAction<Value>) => void] {
  const [draft, setDraft, discard] = useDraft(name, empty);
  const command = useCommand(path, name);
  const run: Command<Path>['run'] = async (request) => {
    const result = await command.run(request);
    if (result) discard();
    return result;
  };
  return [{ ...command, run }, draft, setDraft];
}
