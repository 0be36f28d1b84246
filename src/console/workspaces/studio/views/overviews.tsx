import type { ReactNode } from 'react';
import type { Valid } from '#core/studio/kinds.ts';
import { countOf, labelOf, listOf, spaced } from '#core/text/words.ts';
import type { AgentProfile, EvalSet, ModuleManifest, Policy, SkillManifest } from '#generated/api.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Fact, Facts, Section } from '#console/ui/page.tsx';
import { Prose, Text } from '#console/ui/text.tsx';
import { Value } from '#console/ui/value.tsx';
import { EffectBadge } from '../steps/rulings.tsx';
import { ManifestGraph } from './manifest-graph.tsx';

interface Entry {
  name: string;
  tag?: ReactNode;
  code?: string;
  body?: ReactNode;
}

function Entries({ title, entries }: { title: string; entries: Entry[] }): ReactNode {
  if (entries.length === 0) return null;
  return (
    <Section minor level={3} title={title}>
      <ul className="box divide-y">
        {entries.map(({ name, tag, code, body }, index) => (
          <li key={index} className="space-y-1 px-3 py-2.5">
            <div className="flex items-start justify-between gap-2 font-medium">
              <span className="min-w-0">
                <Text>{name}</Text>
              </span>
              {tag}
            </div>
            {code && (
              <Prose className="font-mono text-xs/5 text-muted [font-variant-ligatures:none]">{code}</Prose>
            )}
            {body}
          </li>
        ))}
      </ul>
    </Section>
  );
}

function describeProfile({ instructions, skills, model, max_turns }: AgentProfile): ReactNode {
  const tools = skills.map(({ key, version }) => (version ? `${key} version ${version}` : key));
  return (
    <>
      <Section minor level={3} title="Instructions">
        <div className="space-y-2 box px-3 py-2.5">
          {instructions.map((paragraph, index) => (
            <Prose key={index}>{paragraph}</Prose>
          ))}
        </div>
      </Section>
      <Facts>
        <Fact label="Skills">{listOf(tools, 'and') || 'None'}</Fact>
        <Fact label="Model">
          <Text>{model?.name ?? 'The installation’s default'}</Text>
        </Fact>
        <Fact label="Turn limit">{max_turns}</Fact>
      </Facts>
    </>
  );
}

function describeSkill({ inputs, operations, assertions, coverage }: SkillManifest): ReactNode {
  return (
    <>
      <Entries
        title="Inputs"
        entries={inputs.map(({ name, type, description }) => ({
          name,
          tag: <Badge label={labelOf(type)} />,
          body: description && <Prose className="text-muted">{description}</Prose>,
        }))}
      />
      <Entries
        title="Operations"
        entries={operations.map((each) => ({
          name: each.id,
          tag: (
            <Badge
              tone={each.effect === 'read' ? 'neutral' : 'warn'}
              label={`${labelOf(each.operation)} on ${each.connector}`}
            />
          ),
          body: <Value value={each.arguments} />,
        }))}
      />
      <Entries
        title="Assertions"
        entries={assertions.map(({ description, expression }) => ({ name: description, code: expression }))}
      />
      <Entries
        title="Coverage"
        entries={Object.entries(coverage).map(([name, ids]) => ({
          name,
          tag:
            ids.length > 0 ? (
              <Badge label={countOf(ids.length, 'assertion')} />
            ) : (
              <Badge tone="warn" label="Not tested" />
            ),
        }))}
      />
    </>
  );
}

function describePolicy({ rules }: Policy): ReactNode {
  const entries = rules.map(({ when, effect, reason, approvals }) => ({
    name: reason,
    code: when,
    tag: <EffectBadge effect={effect} approvals={approvals} />,
  }));
  return <Entries title="Rules: the strictest that matches decides" entries={entries} />;
}

function describeManifest(manifest: ModuleManifest): ReactNode {
  const types = manifest.case_types.map(({ name, claim_policy: { requires, on_unverified } }) => ({
    name,
    tag: (
      <Badge
        label={
          { block: 'Unverified blocks closing', warn: 'Unverified warns', record: 'Unverified is recorded' }[
            on_unverified
          ]
        }
      />
    ),
    body: requires.length > 0 && (
      <p className="text-muted">A claim needs: {requires.map(spaced).join(', ')}.</p>
    ),
  }));
  const agents = manifest.agents.map(({ name, purpose, profile, delegates_to = [] }) => ({
    name,
    tag: profile && <Badge label={profile} />,
    body: (
      <Prose className="text-muted">
        {purpose +
          (delegates_to.length > 0 ? ` Delegates to ${listOf(delegates_to.map(spaced), 'and')}.` : '')}
      </Prose>
    ),
  }));
  return (
    <>
      <ManifestGraph manifest={manifest} />
      <Entries title="Case types" entries={types} />
      <Entries title="Agents" entries={agents} />
    </>
  );
}

function describeSet({ cases }: EvalSet): ReactNode {
  const entries = cases.map(({ id, title = id, input, oracle, ...rest }) => ({
    name: title,
    body: <Value value={{ input, expected: oracle, ...rest }} />,
  }));
  return <Entries title={countOf(cases.length, 'case')} entries={entries} />;
}

export function Overview({ valid: { kind, content } }: { valid: Valid }): ReactNode {
  switch (kind) {
    case 'agent_profile':
      return describeProfile(content);
    case 'skill_manifest':
      return describeSkill(content);
    case 'policy':
      return describePolicy(content);
    case 'module_manifest':
      return describeManifest(content);
    case 'eval_set':
      return describeSet(content);
  }
}
