import type { ReactNode } from 'react';
import { hashJson } from '#core/json/hash.ts';
import { countOf, labelOf } from '#core/text/words.ts';
import type { Exception, WaivedRule } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { Badge } from '#console/ui/badge.tsx';
import { formatExact } from '#console/ui/format-time.ts';
import { Notice } from '#console/ui/notice.tsx';
import { Fact, Facts, Section } from '#console/ui/page.tsx';
import { Review, type ItemProps } from '#console/ui/review.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id, Prose, Text } from '#console/ui/text.tsx';
import { CodeBlock } from '#console/ui/value.tsx';
import { Byline } from '../cases/byline.tsx';
import { ExceptionDecision, ExceptionOutcome } from './exception-decision.tsx';
import { lookOf } from './looks.ts';

function effectOf({ effect, approvals = 1 }: WaivedRule): string {
  return effect === 'hold'
    ? 'Holds the write in a batch'
    : `Sends the write to a gate, for ${countOf(approvals, 'approval')}`;
}

function Terms({ exception: { terms, state, rule_changed } }: { exception: Exception }): ReactNode {
  return (
    <>
      {rule_changed && (state === 'pending' || state === 'active') && (
        <Notice tone="warn" title="This waives nothing any more">
          The rule in force is no longer the one below. It needs a new request.
        </Notice>
      )}
      <Section minor level={3} title="Why">
        <Prose className="text-base">{terms.reason}</Prose>
      </Section>
      <Section minor level={3} title="What it allows">
        <p className="text-base">
          This rule stops sending writes to a person. A write still waits for one if another gate or hold rule
          matches it, or if it brings its own shape. Every deny and every stop still applies.
        </p>
        <Facts>
          <Fact label={labelOf(terms.scope)}>
            <Text>{terms.target_name}</Text> {terms.target !== terms.target_name && <Id>{terms.target}</Id>}
          </Fact>
          <Fact label="Until">{formatExact(terms.expires_at)}</Fact>
        </Facts>
      </Section>
      <Section minor level={3} title="The rule that it waives">
        <CodeBlock>{terms.waives.when}</CodeBlock>
        <Facts>
          <Fact label="Effect">{effectOf(terms.waives)}</Fact>
          <Fact label="Because">
            <Text>{terms.waives.reason}</Text>
          </Fact>
        </Facts>
      </Section>
    </>
  );
}

export function ExceptionReview({ id, onDecided }: ItemProps): ReactNode {
  return (
    <Loaded query={api.useQuery('get', '/control/exceptions/{id}', { params: { path: { id } } })}>
      {(exception) => (
        <Review
          item={{ id, hash: hashJson(exception.terms), isSettled: exception.state !== 'pending' }}
          eyebrow={
            <>
              <Id>{id}</Id>
              <Badge {...lookOf(exception)} />
            </>
          }
          title={`Waive ${exception.terms.rule} for ${exception.terms.target_name}`}
          byline={<Byline by={exception.requested_by} verb="asked" at={exception.requested_at} />}
          footer={
            exception.state === 'pending' ? (
              <ExceptionDecision
                key={id}
                exception={exception}
                hash={hashJson(exception.terms)}
                onDecided={onDecided}
              />
            ) : (
              <ExceptionOutcome exception={exception} />
            )
          }
        >
          <Terms exception={exception} />
        </Review>
      )}
    </Loaded>
  );
}
