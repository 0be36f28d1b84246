import { Pencil, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '#console/api/client.ts';
import { useMissingRole } from '#console/api/me.ts';
import { useTargetOptions } from '#console/domain/control/target-select.tsx';
import { ActorName } from '#console/ui/avatar.tsx';
import { DialogButton } from '#console/ui/dialog-button.tsx';
import { formatDay } from '#console/ui/format-time.ts';
import { Notice } from '#console/ui/notice.tsx';
import { Fact, Facts, Page, PageBody, Section } from '#console/ui/page.tsx';
import { RouteTabs } from '#console/ui/route-tabs.tsx';
import { Loaded } from '#console/ui/states.tsx';
import { Id, Text } from '#console/ui/text.tsx';
import { countOf } from '#core/text/words.ts';
import type { Member, Team, TeamTerms } from '#generated/api.ts';
import { ModulesSection } from './modules-section.tsx';
import { RemoveTeamDialog, TeamDialog } from './team-dialog.tsx';

interface TeamCardProps {
  team: Team;
  teams: Team[];
  members: Member[];
}

function lateWords({ chase_after_hours: chase, fallback }: TeamTerms, teams: Team[]): string {
  const name = teams.find(({ id }) => id === fallback?.team)?.terms.name;
  const steps = [
    chase && `Its members are reminded after ${countOf(chase, 'hour')}.`,
    fallback && `${name} may decide too after ${countOf(fallback.after_hours, 'hour')}.`,
  ];
  return steps.filter(Boolean).join(' ') || 'Nobody is reminded.';
}

function TeamCard({ team, teams, members }: TeamCardProps): ReactNode {
  const { id, terms } = team;
  const absences = api.useQuery('get', '/absences').data?.items ?? [];
  const { connector, module } = useTargetOptions();
  const owned = [
    ...connector.filter(({ value }) => terms.connectors?.includes(value)),
    ...module.filter(({ value }) => terms.modules?.includes(value)),
  ];
  const active = members.filter((member) => terms.members.includes(member.id));
  const button = { size: 'sm', disabledReason: useMissingRole('editTeam') } as const;
  return (
    <section aria-label={terms.name} className="box space-y-3 p-4">
      <div className="flex flex-wrap items-center gap-2">
        <h3 className="min-w-0 text-base font-semibold wrap-anywhere">
          <Text>{terms.name}</Text>
        </h3>
        <span className="mr-auto">
          <Id>{id}</Id>
        </span>
        <DialogButton
          {...button}
          icon={Pencil}
          dialog={(close) => <TeamDialog team={team} teams={teams} onClose={close} />}
        >
          Edit
        </DialogButton>
        <DialogButton
          {...button}
          icon={Trash2}
          dialog={(close) => <RemoveTeamDialog team={team} onClose={close} />}
        >
          Remove
        </DialogButton>
      </div>
      <Facts>
        <Fact label="Members">
          <ul className="space-y-1">
            {active.map((member) => {
              const away = absences.find(({ person }) => person.id === member.id);
              return (
                <li key={member.id} className="flex flex-wrap items-center gap-x-2">
                  <ActorName actor={member} />
                  {away && (
                    <span className="text-muted">
                      <Text>{`Away until ${formatDay(away.until)}. ${away.stand_in.name} stands in.`}</Text>
                    </span>
                  )}
                </li>
              );
            })}
          </ul>
          {active.length === 0 && 'Nobody'}
        </Fact>
        <Fact label="Owns">
          <Text>
            {owned.map(({ label }) => label).join(', ') || 'Nothing. A rule or a case can still name it.'}
          </Text>
        </Fact>
        <Fact label="If a gate waits">
          <Text>{lateWords(terms, teams)}</Text>
        </Fact>
      </Facts>
      {!active.some(({ roles }) => roles.includes('approver')) && (
        <Notice quiet tone="warn">
          It has no approver, so its gates go to its fallback or to every approver.
        </Notice>
      )}
    </section>
  );
}

export function TeamsPage(): ReactNode {
  const query = api.useQuery('get', '/control/teams');
  const { members, modules = [] } = api.useQuery('get', '/directory').data ?? {};
  const missingRole = useMissingRole('addTeam');
  return (
    <Page title="Control" subheader={<RouteTabs of="Control" />}>
      <PageBody>
        <Loaded query={query}>
          {({ items: teams }) => (
            <>
              <Section
                title="Teams"
                description="A gate goes to the teams that its rule names, or else to the owner of its connector, its case or its module."
                actions={
                  <DialogButton
                    variant="primary"
                    icon={Plus}
                    disabledReason={missingRole}
                    dialog={(close) => <TeamDialog teams={teams} onClose={close} />}
                  >
                    Add a team
                  </DialogButton>
                }
              >
                {teams.length === 0 && (
                  <p className="box p-4 text-muted">
                    There are no teams, so every gate goes to every approver.
                  </p>
                )}
                <div className="grid gap-3 empty:hidden xl:grid-cols-2">
                  {members && teams.map((team) => <TeamCard key={team.id} {...{ team, teams, members }} />)}
                </div>
              </Section>
              <ModulesSection modules={modules} teams={teams} />
            </>
          )}
        </Loaded>
      </PageBody>
    </Page>
  );
}
