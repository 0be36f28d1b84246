// What a column's name suggests. These only decide whether something is worth a warning: every row is shown
// whatever its columns are called.

const named = (words: string): ((column: string) => boolean) => {
  const pattern = new RegExp(`(?:^|_)(?:${words})$`, 'i');
  return (column) => pattern.test(column.replace(/([a-z])([A-Z])/g, '$1_$2'));
};

/** Its numbers name something, so their size means nothing. */
export const isIdentifier = named('id|uuid|no|number|ref|reference|code|key|phone|zip|postcode|by|version');

/** It says whose a row is, or what state it is in, so rows that are changed together tend to share it. */
export const isScope = named(
  '.+_id|status|state|stage|tenant|owner|customer|account|currency|year|active|deleted|archived',
);

/** Emptying it, or bringing it to zero, is routine. */
export const isTransient = named(
  'at|on|until|date|.+_id|by|token|lock|error|reason|note|balance|due|outstanding|remaining|count|attempts|retries|discount',
);

export const holdsTemplates = named('template|body|subject|content|html|pattern|format');
