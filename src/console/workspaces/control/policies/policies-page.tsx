import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, http } from '#console/api/client.ts';
import { Page, PageBody, Section } from '#console/ui/page.tsx';
import { RouteTabs } from '#console/ui/route-tabs.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { operationOf, type Imagined } from './imagined.ts';
import { Outcome } from './outcome.tsx';
import { PolicyCard } from './policy-card.tsx';
import { WhatIfForm } from './what-if-form.tsx';

export function PoliciesPage(): ReactNode {
  const policies = api.useQuery('get', '/control/policies');
  const connectors = api.useQuery('get', '/control/connectors');
  const whatIf = useMutation({
    mutationFn: async (imagined: Imagined) =>
      (await http.POST('/control/policies/what-if', { body: operationOf(imagined) })).data,
  });
  return (
    <Page title="Control" subheader={<RouteTabs of="Control" />}>
      <PageBody>
        <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_22rem]">
          <Section
            title="Policies in force"
            description="The strictest rule that matches decides, and no match refuses. Policies are published from Studio."
          >
            <Loaded query={policies}>
              {({ items }) =>
                items.map((inForce) => (
                  <PolicyCard key={inForce.policy.name} inForce={inForce} deciding={whatIf.data?.rule} />
                ))
              }
            </Loaded>
          </Section>
          <Section title="What would happen if" description="Asks the real pipeline, and changes nothing.">
            <div className="box p-4">
              <Loaded query={connectors}>
                {({ items }) => (
                  <WhatIfForm
                    connectors={items}
                    command={whatIf}
                    onAsk={whatIf.mutate}
                    onEdit={whatIf.reset}
                  />
                )}
              </Loaded>
            </div>
            <div role="status" aria-label="What would happen">
              {whatIf.data && <Outcome permission={whatIf.data} />}
            </div>
          </Section>
        </div>
      </PageBody>
    </Page>
  );
}
