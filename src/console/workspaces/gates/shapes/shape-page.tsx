import { getRouteApi } from '@tanstack/react-router';
import { Ban, CalendarPlus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { countOf } from '#core/text/words.ts';
import type { Shape } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { GateReference } from '#console/domain/gates/gate-history.tsx';
import { shapeLook } from '#console/domain/writes/looks.ts';
import { Part } from '#console/domain/writes/part.tsx';
import { ShapeTemplate } from '#console/domain/writes/shape-template.tsx';
import { Badge } from '#console/ui/badge.tsx';
import { Button } from '#console/ui/button.tsx';
import { Notice } from '#console/ui/notice.tsx';
import { Fact, Page } from '#console/ui/page.tsx';
import { Review } from '#console/ui/review.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Table } from '#console/ui/table.tsx';
import { Id, Prose } from '#console/ui/text.tsx';
import { Time } from '#console/ui/time.tsx';
import { RawJson } from '#console/ui/value.tsx';
import { WRITE_COLUMNS } from '../writes/write-columns.tsx';
import { ExtendDialog, RevokeDialog } from './shape-dialogs.tsx';

const route = getRouteApi('/_staff/gates/shapes/$id');

const LATEST_WRITES = 10;

function ShapeActions({ shape }: { shape: Shape }): ReactNode {
  const [dialog, setDialog] = useState<'extend' | 'revoke'>();
  const cannotExtend = useMissingRole('extendShape');
  const cannotRevoke = useMissingRole('revokeShape');
  const pending = shape.extension_gate_id
    ? `An extension already waits at ${shape.extension_gate_id}.`
    : undefined;
  const close = (): void => setDialog(undefined);
  return (
    <>
      <Button
        icon={CalendarPlus}
        disabledReason={cannotExtend ?? pending}
        onClick={() => setDialog('extend')}
      >
        Extend
      </Button>
      <Button icon={Ban} disabledReason={cannotRevoke} onClick={() => setDialog('revoke')}>
        Revoke
      </Button>
      {dialog === 'extend' && <ExtendDialog shape={shape} onClose={close} />}
      {dialog === 'revoke' && <RevokeDialog shape={shape} onClose={close} />}
    </>
  );
}

function LatestWrites({ shape_id }: { shape_id: string }): ReactNode {
  const query = api.useQuery('get', '/writes', { params: { query: { shape_id, limit: LATEST_WRITES } } });
  return (
    <Loaded query={query}>
      {({ items }) =>
        items.length > 0 ? (
          <Table label="Latest writes" columns={WRITE_COLUMNS} rows={items} rowKey={({ id }) => id} />
        ) : (
          <p className="text-muted">No write has used it yet.</p>
        )
      }
    </Loaded>
  );
}

function ShapeReview({ shape }: { shape: Shape }): ReactNode {
  const { id, state, version, uses, reason, gate_id, extension_gate_id, expired } = shape;
  return (
    <Review
      eyebrow={
        <>
          <Id>{id}</Id>
          <Badge {...shapeLook(shape)} />
        </>
      }
      title={shape.shape.title}
      byline={
        <span>
          Version {version}, proposed by {shape.proposed_by.name} and used {countOf(uses, 'time')}.{' '}
          {state === 'approved' && (
            <>
              {expired ? 'Expired' : 'Expires'} <Time at={shape.shape.expires_at} />.
            </>
          )}
        </span>
      }
    >
      {extension_gate_id && (
        <Notice
          tone="accent"
          title={
            <>
              An extension waits for a decision at <GateReference id={extension_gate_id} />
            </>
          }
        />
      )}
      {reason && (
        <Notice quiet tone="bad" icon={Ban} title="This shape was revoked">
          <Prose>{reason}</Prose>
        </Notice>
      )}
      <ShapeTemplate shape={shape.shape}>
        <Fact label="Gate">
          <GateReference id={gate_id} />
        </Fact>
      </ShapeTemplate>
      <Part title="Latest writes">
        <LatestWrites shape_id={id} />
      </Part>
      <RawJson value={shape.shape} />
    </Review>
  );
}

export function ShapePage(): ReactNode {
  const { id } = route.useParams();
  const query = api.useQuery('get', '/shapes/{id}', { params: { path: { id } } });
  return (
    <Page
      title={id}
      parent={{ label: 'Shapes', to: '/gates/shapes' }}
      actions={query.data?.state === 'approved' && <ShapeActions shape={query.data} />}
    >
      <Loaded query={query}>{(shape) => <ShapeReview shape={shape} />}</Loaded>
    </Page>
  );
}
