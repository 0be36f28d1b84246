import { getLocalTimeZone, today } from '@internationalized/date';
import { getRouteApi } from '@tanstack/react-router';
import type { Module } from '#generated/api.ts';
import type { FigureKey } from './figures.ts';
import type { Days } from './format.ts';

export const route = getRouteApi('/_staff/metrics');

export interface Filters extends Days {
  zone: string;
  module: Module | undefined;
}

/** What the address asks for, as the API takes it. */
export function useFilters(): Filters {
  const { days = '30', from, to, module } = route.useSearch();
  const zone = getLocalTimeZone();
  const last = today(zone);
  return {
    zone,
    module,
    from: from ?? last.subtract({ days: Number(days) - 1 }).toString(),
    to: to ?? last.toString(),
  };
}

export interface Opening {
  figure: FigureKey;
  /** By default, the whole period. */
  within?: Days;
  agent?: string;
}

/** The search parameters that open the records behind a figure. */
export function searchFor({ figure, within, agent }: Opening): {
  figure: FigureKey;
  first?: string;
  last?: string;
  agent?: string;
} {
  return { figure, first: within?.from, last: within?.to, agent };
}
