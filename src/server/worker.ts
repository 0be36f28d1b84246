// What each worker thread runs. It imports each task's own file, since an area's index would load the whole server.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { move, transferableSymbol, valueSymbol } from 'piscina';
import { isObject } from '#core/json/json.ts';
import { LIMITS } from '#core/service/limits.ts';
import { readPacket } from './approval/gates/packet.task.ts';
import { findKinds } from './change/writes/findings.task.ts';
import { checkJsonBody } from './platform/http/json-body.task.ts';
import { refusalIn } from './platform/problem.ts';
import { Task, type Order, type Outcome } from './platform/workers/task.ts';
import { checkDocument, keepContent } from './work/papers/content.task.ts';
import { tellFileType } from './work/papers/file-type.task.ts';

const TASKS = [checkJsonBody, tellFileType, keepContent, checkDocument, readPacket, findKinds] as Task<
  unknown,
  unknown
>[];

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc') as () => void;

/** Bytes in a result's fields are handed over, since the other thread would stall while it copied them. */
function handedOver(outcome: { result: unknown }): unknown {
  const buffers = Object.values(isObject(outcome.result) ? outcome.result : {}).flatMap((field) =>
    field instanceof Uint8Array && field.byteLength === field.buffer.byteLength ? field.buffer : [],
  );
  return move({ [transferableSymbol]: buffers, [valueSymbol]: outcome });
}

export default async function perform({ name, input, size }: Order): Promise<unknown> {
  const task = TASKS.find((each) => each.name === name);
  if (!task) throw new Error(`worker.ts does not list the task "${name}".`);
  try {
    return handedOver({ result: await task.run(input) });
  } catch (error) {
    const refusal = refusalIn(error);
    if (!refusal) throw error;
    const { status, code, message, extras } = refusal;
    return { refusal: [status, code, message, extras] } satisfies Outcome;
  } finally {
    // Left to itself, V8 lets the copies of several large files pile up.
    if (size > LIMITS.jsonBodyBytes) setImmediate(collectGarbage);
  }
}
