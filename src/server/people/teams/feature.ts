import type { Feature } from '#server/platform/feature.ts';
import { endAbsence, endPastAbsences, listAbsences, startAbsence } from './absences.ts';
import { migrations } from './tables.ts';
import { addTeam, editTeam, listTeams, removeTeam } from './teams.ts';

export const feature: Feature = {
  migrations,
  handlers: [listTeams, addTeam, editTeam, removeTeam, listAbsences, startAbsence, endAbsence],
  jobs: [endPastAbsences],
};
