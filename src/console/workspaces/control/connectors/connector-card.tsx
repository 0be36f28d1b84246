import { Link } from '@tanstack/react-router';
import {
  Wrench,
  CircleCheck,
  CircleDashed,
  Database,
  Globe,
  Pencil,
  Radar,
  TriangleAlert,
  Unplug,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useMissingRole } from '#console/api/me.ts';
import { Badge, type Look } from '#console/ui/badge.tsx';
import { Button, buttonClass } from '#console/ui/button.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Fact, Facts } from '#console/ui/page.tsx';
import { Id, Text } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { countOf, labelOf, listOf } from '#core/text/words.ts';
import { limitsOf } from '#core/writes/connector-limits.ts';
import { USUAL_REVEAL_ROLES } from '#core/writes/masked.ts';
import type { Connector, ConnectorKindInfo } from '#generated/api.ts';
import { takes } from '../connector-kinds.ts';
import { CapabilityTable } from './capability-table.tsx';
import { typedOptions } from './options.ts';
import { RemoveButton } from './remove-button.tsx';

const REACH = {
  direct: { label: 'Direct', tone: 'ok', icon: CircleCheck },
  flawed: { label: 'Reached, with problems', tone: 'warn', icon: TriangleAlert },
  unreachable: { label: 'Unreachable', tone: 'bad', icon: Unplug },
  unknown: { label: 'Not probed', icon: CircleDashed },
} satisfies Record<string, Look>;

const LISTS = [
  ['sensitive_columns', 'Sensitive'],
  ['volatile_columns', 'Self-changing'],
  ['functions', 'More functions'],
] as const;

function Code({ children }: { children: string }): ReactNode {
  return (
    <code className="font-mono text-xs">
      <Text>{children}</Text>
    </code>
  );
}

interface CardProps {
  connector: Connector;
  kind: ConnectorKindInfo;
  isProbing: boolean;
  onProbe: () => void;
  onEdit: () => void;
}

export function ConnectorCard({ connector, kind, isProbing, onProbe, onEdit }: CardProps): ReactNode {
  const { id, settings, probe, unset_variables, address_fault, capability } = connector;
  const { title, address, address_env, tables, headers_env = {} } = settings;
  const { pool_size, queue_size, lock_wait_ms } = limitsOf(settings);
  const masks = Object.entries(settings.masked_columns ?? {});
  const [hasTables, hasTools] = [takes(kind, 'tables'), takes(kind, 'read_tools')];
  const Icon = hasTables ? Database : hasTools ? Wrench : Globe;
  return (
    <section aria-label={title} className="box overflow-hidden">
      <div className="space-y-3 border-b p-4">
        <div className="flex flex-wrap items-center gap-2">
          <Icon aria-hidden className="size-4 text-muted" />
          <h3 className="min-w-0 text-base font-semibold wrap-anywhere">
            <Text>{title}</Text>
          </h3>
          <Id>{id}</Id>
          <span role="status" className="mr-auto flex items-center gap-2 text-xs text-muted">
            <Badge {...REACH[probe?.problems ? 'flawed' : (probe?.status ?? 'unknown')]} />
            {probe && <Time at={probe.at} />}
          </span>
          <div className="flex flex-wrap gap-2">
            {hasTools && (
              <Link to="/control/tools/$id" params={{ id }} className={buttonClass({ size: 'sm' })}>
                Sort its tools
              </Link>
            )}
            <Button
              size="sm"
              icon={Radar}
              isPending={isProbing}
              disabledReason={useMissingRole('probeConnector')}
              onClick={onProbe}
            >
              Probe
            </Button>
            <Button size="sm" icon={Pencil} disabledReason={useMissingRole('editConnector')} onClick={onEdit}>
              Edit
            </Button>
            <RemoveButton connector={connector} />
          </div>
        </div>
        <Facts>
          <Fact label={kind.title}>
            {address_env ? (
              <>
                Address in <Code>{address_env}</Code>
              </>
            ) : address ? (
              <Code>{address}</Code>
            ) : kind.address?.secret && !address_fault ? (
              'Address stored encrypted'
            ) : (
              'No address'
            )}
          </Fact>
          {hasTables && <Fact label="Tables">{tables ? <Code>{tables.join(', ')}</Code> : 'Any'}</Fact>}
          {hasTools && (
            <Fact label="Reads">
              {settings.read_tools?.length ? (
                <Code>{settings.read_tools.join(', ')}</Code>
              ) : (
                'None, so each call needs approval'
              )}
            </Fact>
          )}
          {Object.entries(typedOptions(settings.options)).map(([name, text]) => (
            <Fact key={name} label={labelOf(name)}>
              <Code>{text}</Code>
            </Fact>
          ))}
          {LISTS.map(
            ([field, label]) =>
              settings[field] && (
                <Fact key={field} label={label}>
                  <Code>{settings[field].join(', ')}</Code>
                </Fact>
              ),
          )}
          {masks.length > 0 && (
            <Fact label="Masked">
              <Code>{masks.map(([column, dataClass]) => `${column} (${dataClass})`).join(', ')}</Code>
              {`. ${labelOf(
                listOf(
                  (settings.reveal_roles ?? USUAL_REVEAL_ROLES).map((role) => `${role}s`),
                  'and',
                ),
              )} may reveal them.`}
            </Fact>
          )}
          {Object.entries(headers_env).map(([name, variable]) => (
            <Fact key={name} label={name}>
              Value in <Code>{variable}</Code>
            </Fact>
          ))}
          <Fact label="Limits">
            Up to {pool_size} connections, with room for {countOf(queue_size, 'call')} to wait.
            {hasTables && ` Lock waits end after ${lock_wait_ms / 1000} s.`}
          </Fact>
        </Facts>
        {unset_variables.length > 0 ? (
          <Notice quiet tone="warn">
            Set <Code>{listOf(unset_variables, 'and')}</Code> in the server's environment, restart it, and
            probe again.
          </Notice>
        ) : (
          (address_fault ?? probe?.reason) && (
            <Notice quiet tone="bad">
              <Text>{address_fault ?? probe?.reason ?? ''}</Text>
            </Notice>
          )
        )}
        {probe?.problems && (
          <Notice quiet tone="warn">
            <ul>
              {probe.problems.map((problem) => (
                <li key={problem}>
                  <Text>{problem}</Text>
                </li>
              ))}
            </ul>
          </Notice>
        )}
      </div>
      <CapabilityTable capability={capability} />
    </section>
  );
}
