import { FileX, Pencil, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useDirectoryOptions } from '#console/domain/cases/use-directory-options.ts';
import { textOf } from '#console/domain/studio/content-diff.tsx';
import { EFFECTS } from '#console/domain/studio/looks.ts';
import { Badge } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { ErrorNotice, Notice } from '#console/ui/notice.tsx';
import { PageBody, Section } from '#console/ui/page.tsx';
import { Empty } from '#console/ui/states.tsx';
import { Text } from '#console/ui/text.tsx';
import { isObject } from '#core/json/json.ts';
import { countOf } from '#core/text/words.ts';
import { describeTerms, termsOfCondition } from '#core/writes/rule-form.ts';
import type { Artefact, PolicyRule } from '#generated/api.ts';
import { useFindings } from '../use-findings.ts';
import type { WorkingCopy } from '../use-working-copy.ts';
import { Conflict } from './conflict.tsx';
import { RuleDialog } from './rule-dialog.tsx';

/** Enough to be drawn. What else is wrong with a rule shows among the problems. */
function isRule(rule: unknown): rule is PolicyRule {
  return (
    isObject(rule) &&
    [rule.id, rule.when, rule.reason].every((field) => typeof field === 'string') &&
    Object.hasOwn(EFFECTS, String(rule.effect)) &&
    (rule.teams === undefined || Array.isArray(rule.teams))
  );
}

function RuleWords({
  rule: { id, when, effect, reason, approvals = 1, teams = [] },
}: {
  rule: PolicyRule;
}): ReactNode {
  const terms = termsOfCondition(when);
  const known = useDirectoryOptions().teams('');
  const names = teams.map((team) => known.find(({ value }) => value === team)?.label ?? team);
  const facts = [
    id,
    effect === 'gate' && countOf(Math.max(approvals, teams.length), 'approval'),
    names.length > 0 && `by ${names.join(', then ')}`,
  ];
  return (
    <div className="min-w-40 flex-1 space-y-0.5 wrap-anywhere">
      <p className={terms ? 'font-medium' : 'font-mono text-xs/5'}>
        <Text>{terms ? describeTerms(terms) : when}</Text>
      </p>
      <p className="text-muted">
        <Text>{reason}</Text>
      </p>
      <p className="flex flex-wrap items-center gap-2 pt-0.5 text-xs text-muted">
        <Badge {...EFFECTS[effect]} />
        <Text>{facts.filter(Boolean).join(' · ')}</Text>
      </p>
    </div>
  );
}

/** A policy's rules as a form. It edits the same text as the editor does. */
export function RulesView({ artefact, copy }: { artefact: Artefact; copy: WorkingCopy }): ReactNode {
  const { marks } = useFindings(artefact, copy.text);
  const rules: unknown = copy.content?.rules;
  if (!Array.isArray(rules) || !rules.every(isRule))
    return (
      <Empty icon={FileX} title="The form cannot read this draft">
        Mend it under Edit first.
      </Empty>
    );
  const put = (next: PolicyRule[]): void => copy.edit(textOf({ ...copy.content, rules: next }));
  const shared = { policy: artefact.id, takenIds: rules.map(({ id }) => id) };
  return (
    <>
      {copy.isInConflict && <Conflict artefact={artefact} copy={copy} />}
      <PageBody>
        <Section
          title="Rules"
          description="The strictest rule that matches decides. What no rule matches is refused."
          actions={
            <DialogButton
              icon={Plus}
              dialog={(close) => (
                <RuleDialog {...shared} onDone={(rule) => put([...rules, rule])} onClose={close} />
              )}
            >
              Add a rule
            </DialogButton>
          }
        >
          {!copy.isInConflict && <ErrorNotice error={copy.command.error} />}
          {marks.map(({ message, isWarning }) => (
            <Notice key={message} tone={isWarning ? 'warn' : 'bad'}>
              <Text>{message}</Text>
            </Notice>
          ))}
          <ul className="box divide-y">
            {rules.map((rule, index) => (
              <li
                key={`${rule.id} ${rules.slice(0, index).filter(({ id }) => id === rule.id).length}`}
                className="flex flex-wrap items-start gap-x-3 gap-y-1 py-3 pr-2 pl-4"
              >
                <RuleWords rule={rule} />
                <div className="flex">
                  <DialogButton
                    size="sm"
                    variant="quiet"
                    icon={Pencil}
                    aria-label={`Edit ${rule.id}`}
                    dialog={(close) => (
                      <RuleDialog
                        {...shared}
                        rule={rule}
                        onDone={(next) => put(rules.with(index, next))}
                        onClose={close}
                      />
                    )}
                  />
                  <Button
                    size="sm"
                    variant="quiet"
                    icon={Trash2}
                    aria-label={`Remove ${rule.id}`}
                    onClick={() => put(rules.toSpliced(index, 1))}
                  />
                </div>
              </li>
            ))}
          </ul>
        </Section>
      </PageBody>
    </>
  );
}
