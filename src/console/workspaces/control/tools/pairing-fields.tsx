import type { ReactNode } from 'react';
import { Select, type Option } from '#console/ui/fields.tsx';
import { fieldsIn } from '#core/tools/arguments.ts';
import type { ToolDefinition, ToolPairing } from '#generated/api.ts';

const MATCHES: Option<ToolPairing['match']>[] = [
  { value: 'equals', label: 'be exactly' },
  { value: 'contains', label: 'contain' },
  { value: 'lacks', label: 'no longer contain' },
];

const namesOf = (tool?: ToolDefinition): string[] => [...fieldsIn(tool?.inputSchema).keys()];
const optionsOf = (names: string[], none?: string): Option[] => [
  ...(none ? [{ value: '', label: none }] : []),
  ...names.map((value) => ({ value, label: value })),
];

/** Arguments of the same name go together, and what is left over is what to look for. */
function firstGuess(tool: ToolDefinition, read: ToolDefinition): ToolPairing {
  const shared = namesOf(read).filter((name) => namesOf(tool).includes(name));
  const argument = namesOf(tool).find((name) => !shared.includes(name)) ?? shared[0] ?? '';
  const isText = fieldsIn(tool.inputSchema).get(argument)?.type === 'string';
  return {
    tool: read.name,
    arguments: Object.fromEntries(shared.map((name) => [name, name])),
    match: isText ? 'equals' : 'contains',
    argument,
  };
}

interface PairingProps {
  tool: ToolDefinition;
  reads: ToolDefinition[];
  pairing?: ToolPairing;
  onChange: (pairing?: ToolPairing) => void;
}

export function PairingFields({ tool, reads, pairing, onChange }: PairingProps): ReactNode {
  const readNamed = (name?: string): ToolDefinition | undefined => reads.find((read) => read.name === name);
  if (reads.length === 0 || namesOf(tool).length === 0) return null;
  return (
    <div className="grid gap-3 sm:grid-cols-3">
      <Select
        label="Checked by"
        options={optionsOf(
          reads.map(({ name }) => name),
          'Nothing',
        )}
        value={pairing?.tool ?? ''}
        onChange={(name) => {
          const read = readNamed(name);
          onChange(read && firstGuess(tool, read));
        }}
      />
      {pairing && (
        <>
          <Select
            label="Its answer must"
            options={MATCHES}
            value={pairing.match}
            onChange={(match) => onChange({ ...pairing, match })}
          />
          <Select
            label="The call’s argument"
            options={optionsOf(namesOf(tool))}
            value={pairing.argument}
            onChange={(argument) => onChange({ ...pairing, argument })}
          />
          {namesOf(readNamed(pairing.tool)).map((name) => (
            <Select
              key={name}
              label={`The read’s ${name} is`}
              options={optionsOf(namesOf(tool), 'Left out')}
              value={pairing.arguments[name] ?? ''}
              onChange={(from) =>
                onChange({
                  ...pairing,
                  arguments: Object.fromEntries(
                    Object.entries({ ...pairing.arguments, [name]: from }).filter(([, each]) => each),
                  ),
                })
              }
            />
          ))}
        </>
      )}
    </div>
  );
}
