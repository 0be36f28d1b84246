import { useMutation, useQuery } from '@tanstack/react-query';
import { getRouteApi, Link } from '@tanstack/react-router';
import { useState, type ReactNode } from 'react';
import { readBundle, requireProofSize } from '#core/proof/bundle.ts';
import { readVerifierKey, writeVerifierKey } from '#core/proof/note.ts';
import { verifyProof, type ProofReport } from '#core/proof/verify-proof.ts';
import { fetchProof, fetchVerifierKey } from '#console/domain/proof/files.ts';
import { Button } from '#console/ui/button.tsx';
import { FileField, TextField } from '#console/ui/fields.tsx';
import { Form } from '#console/ui/form.tsx';
import { Logo } from '#console/ui/logo.tsx';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { usePageTitle } from '#console/ui/page-title.ts';
import { Loaded } from '#console/ui/states.tsx';
import { Report } from './proof-report.tsx';

const route = getRouteApi('/proof');

interface Checked {
  report: ProofReport;
  keyNote: string;
}

async function check(bytes: Uint8Array, keyText: string, isServersKey: boolean): Promise<Checked> {
  const key = readVerifierKey(keyText);
  const source = isServersKey ? ' That key came from this server, so compare it with one that you kept.' : '';
  return {
    report: await verifyProof(readBundle(bytes), key),
    keyNote: `Checked in this browser with the key ${writeVerifierKey(key).split('+', 2).join('+')}.${source}`,
  };
}

function OfCase({ id }: { id: string }): ReactNode {
  const query = useQuery({
    queryKey: ['proof', id],
    async queryFn() {
      const [text, key] = await Promise.all([fetchProof('/cases/{id}/proof', id), fetchVerifierKey()]);
      return check(new TextEncoder().encode(text), key, true);
    },
    gcTime: 0,
  });
  return <Loaded query={query}>{(checked) => <Report {...checked} />}</Loaded>;
}

function OfFile(): ReactNode {
  const [file, setFile] = useState<File>();
  const [key, setKey] = useState('');
  const serversKey = useMutation({ mutationFn: fetchVerifierKey, onSuccess: setKey });
  const checking = useMutation({
    async mutationFn(chosen: File) {
      requireProofSize(chosen.size);
      return check(new Uint8Array(await chosen.arrayBuffer()), key, key === serversKey.data);
    },
  });
  const changing =
    <Value,>(set: (value: Value) => void) =>
    (value: Value): void => {
      checking.reset();
      set(value);
    };
  return (
    <>
      <Form
        command={checking}
        submitLabel="Verify the proof"
        onSubmit={() => file && checking.mutate(file)}
        className="box p-4 sm:p-6 print:hidden"
      >
        <p className="text-base text-muted">
          A proof is one file that shows who approved what, that it ran, and who checked it. This page checks
          it in your browser, and uploads nothing.
        </p>
        <FileField
          hint="Staff download it from a case, and a customer from their receipt."
          onChange={changing(setFile)}
        />
        <TextField
          required
          label="Verifier key"
          placeholder="countersign/…+…+…"
          spellCheck={false}
          hint="Best is one that you got earlier, and kept. A server that lies could give you a false key too."
          value={key}
          onChange={changing(setKey)}
        />
        <div>
          <Button
            size="sm"
            isPending={serversKey.isPending}
            onClick={() => changing(serversKey.mutate)(undefined)}
          >
            Use this server’s key
          </Button>
        </div>
        <ErrorNotice error={serversKey.error} />
      </Form>
      {checking.data && <Report {...checking.data} />}
    </>
  );
}

/** Needs no sign-in, unless it is asked to fetch a case's proof itself. */
export function ProofPage(): ReactNode {
  const { case: id } = route.useSearch();
  const title = id ? `Proof of ${id}` : 'Verify a proof';
  usePageTitle(title);
  return (
    <main className="min-h-dvh bg-canvas p-4 sm:py-10 print:bg-transparent print:p-0">
      <div className="mx-auto flex max-w-3xl flex-col gap-5">
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
          <Logo />
          <h1 className="flex-1 border-l pl-4 text-base font-semibold whitespace-nowrap">{title}</h1>
          {id && (
            <Link to="/cases/$id" params={{ id }} className="link py-0.5 print:hidden">
              Back to the case
            </Link>
          )}
        </div>
        {id ? <OfCase id={id} /> : <OfFile />}
      </div>
    </main>
  );
}
