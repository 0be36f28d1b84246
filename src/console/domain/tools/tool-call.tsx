import { CircleCheck, TriangleAlert } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { Prose, Text } from '#console/ui/text.tsx';
import { CodeBlock, RawJson } from '#console/ui/value.tsx';
import type { Call } from '#core/tools/arguments.ts';
import { textOfOutput } from '#core/tools/checks.ts';
import { toolFindings } from '#core/tools/findings.ts';
import type { ToolOutput } from '#generated/api.ts';
import { Part } from '../writes/part.tsx';
import { ToolArguments } from './tool-arguments.tsx';

function ToolFindings({ call }: { call: Call }): ReactNode {
  const findings = useMemo(() => toolFindings(call), [call]);
  if (findings.length === 0)
    return (
      <p className="flex gap-2 text-muted">
        <CircleCheck aria-hidden className="mt-0.5 size-4 shrink-0 text-ok" />
        <span>
          <span className="font-medium text-ink">No warnings.</span> Looked for disguised text, odd values,
          secret files and well-known harmful commands.
        </span>
      </p>
    );
  return (
    <ul className="box divide-y overflow-hidden border-warn/50">
      {findings.map(({ text }, index) => (
        <li key={index} className="flex gap-2 bg-warn-soft/50 px-3 py-2 font-medium wrap-anywhere">
          <TriangleAlert role="img" aria-label="Warning" className="mt-0.5 size-4 shrink-0 text-warn" />
          <Text>{text}</Text>
        </li>
      ))}
    </ul>
  );
}

interface ToolCallProps {
  call: Call;
  /** The connector that makes the call. Without one, the agent does. */
  connector?: string;
  agent: string;
  revision?: ReactNode;
}

/** A tool call as its approver reads it. */
export function ToolCallView({ call, connector, agent, revision }: ToolCallProps): ReactNode {
  const { tool, about: { description, check } = {} } = call;
  return (
    <>
      <section aria-label="What will happen" className="-mt-1 space-y-1">
        <p className="text-[1.0625rem]/6 font-semibold tracking-tight wrap-anywhere sm:text-xl">
          <Text>{`Calls ${tool} ${connector ? `on ${connector}` : `in ${agent}’s own process`}.`}</Text>
        </p>
        <p className="text-muted">
          <Text>
            {connector
              ? `Countersign makes this call once, with exactly these arguments. There is no rehearsal and no revert. ${check ? `A claim can be checked with ${check.tool}.` : 'No read is paired with it, so nothing checks that it worked.'}`
              : `Countersign approves this call, and ${agent} makes it. Countersign cannot see what really runs. There is no rehearsal and no revert.`}
          </Text>
        </p>
      </section>
      <Part title="Look here">
        <ToolFindings call={call} />
      </Part>
      {revision}
      <Part title="The call">
        <ToolArguments call={call} />
        <RawJson label="The exact arguments" value={call.arguments} />
      </Part>
      {description && (
        <Part title={<Text>{`What ${connector ?? agent} says of this tool`}</Text>}>
          <Prose className="text-muted">{description}</Prose>
        </Part>
      )}
    </>
  );
}

export function ToolAnswer({ output }: { output: ToolOutput }): ReactNode {
  return (
    <Part title={output.isError ? 'The error that the tool gave' : 'What the tool answered'}>
      <CodeBlock>{textOfOutput(output) || 'It gave no text.'}</CodeBlock>
    </Part>
  );
}
