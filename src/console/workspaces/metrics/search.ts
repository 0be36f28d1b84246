import { moduleKey } from '#console/domain/cases/modules.ts';
import { anyText, oneOf, searchParams } from '#console/ui/search-params.ts';

export const anyDay = (text: string): string | undefined =>
  /^2\d{3}-\d\d-\d\d$/.test(text) && Date.parse(text) ? text : undefined;

export const readMetricsSearch = searchParams({
  days: oneOf(['7', '30', '90', '365']),
  from: anyDay,
  to: anyDay,
  module: moduleKey,
  view: oneOf(['tables']),
  figure: anyText,
  first: anyDay,
  last: anyDay,
  agent: anyText,
});
