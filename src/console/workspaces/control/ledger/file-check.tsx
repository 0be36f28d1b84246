import { useState, type ReactNode } from 'react';
import { Field } from '#console/ui/fields.tsx';
import { parseStrictJson } from '#core/json/strict-json.ts';
import { hasSigned, readPublicKey } from '#core/ledger/checkpoint-signature.ts';
import { readCheckpoint, type SignedCheckpoint } from '#core/ledger/checkpoint.ts';
import { formatBytes, LIMITS } from '#core/service/limits.ts';
import { CheckPanel } from './check-panel.tsx';
import { useCheck, type Finding, type Watch } from './use-check.ts';
import { verifyInWorker } from './verify-in-worker.ts';

type Picked = Partial<Record<'ledger' | 'checkpoint' | 'key', File>>;

const FIELDS = [
  { name: 'ledger', label: 'Ledger export' },
  { name: 'checkpoint', label: 'Checkpoint (optional)' },
  { name: 'key', label: 'Public key (optional)' },
] as const;

/** Reads a small file, and names it in any complaint. */
async function reading<Value>(file: File, read: (text: string) => Value | Promise<Value>): Promise<Value> {
  try {
    if (file.size > LIMITS.jsonBodyBytes)
      throw new Error(`It is larger than the limit of ${formatBytes(LIMITS.jsonBodyBytes)}.`);
    return await read(await file.text());
  } catch (cause) {
    throw new Error(`${file.name}: ${(cause as Error).message}`, { cause });
  }
}

function noteOn(checkpoint: SignedCheckpoint | undefined, key: File | undefined): string {
  if (!checkpoint) return 'With no checkpoint, a cut or rewritten chain would pass too.';
  return `It contains the checkpoint at record ${checkpoint.seq_no}, ${key ? 'which this key signed' : 'whose signature was not checked'}.`;
}

async function verifyPicked(
  { ledger, checkpoint: checkpointFile, key }: Picked,
  watch: Watch,
): Promise<Finding> {
  if (!ledger) throw new Error('Choose a ledger export first.');
  if (key && !checkpointFile)
    throw new Error('A public key checks the signature of a checkpoint, so choose a checkpoint too.');
  const checkpoint =
    checkpointFile && (await reading(checkpointFile, (text) => readCheckpoint(parseStrictJson(text))));
  const isForged =
    checkpoint && key && !(await reading(key, (pem) => hasSigned(readPublicKey(pem), checkpoint)));
  const report = await verifyInWorker({ source: ledger, checkpoints: checkpoint ? [checkpoint] : [] }, watch);
  const note = noteOn(checkpoint, key);
  return report.ok && isForged
    ? { ...report, note, ok: false, reason: 'The checkpoint was not signed by this key.' }
    : { ...report, note };
}

export function FileCheck(): ReactNode {
  const [picked, setPicked] = useState<Picked>({});
  const check = useCheck((watch) => verifyPicked(picked, watch));
  function pick(name: keyof Picked, file: File | undefined): void {
    check.cancel();
    setPicked({ ...picked, [name]: file });
  }
  return (
    <CheckPanel
      isOfFile
      title="A file that you kept"
      startLabel="Verify the file"
      proves="The file is an unbroken chain, and contains the checkpoint that you give. Nothing is uploaded."
      doesNotProve="That the server holds the same records today."
      check={check}
    >
      <div className="grid gap-3 sm:grid-cols-3">
        {FIELDS.map(({ name, label }) => (
          <Field key={name} label={label}>
            {(wiring) => (
              <input
                type="file"
                onChange={({ target }) => pick(name, target.files?.[0])}
                className="w-full text-xs text-muted file:mr-2 file:h-7 file:cursor-pointer file:rounded-md file:border file:border-line-strong file:bg-surface file:px-2 file:font-medium file:text-ink hover:file:bg-hover"
                {...wiring}
              />
            )}
          </Field>
        ))}
      </div>
    </CheckPanel>
  );
}
