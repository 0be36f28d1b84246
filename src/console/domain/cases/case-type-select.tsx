import type { ReactNode } from 'react';
import type { Module } from '#generated/api.ts';
import { api } from '#console/api/client.ts';
import { Select } from '#console/ui/fields.tsx';

interface CaseTypeSelectProps {
  module: Module;
  /** Empty for the module's default. */
  value: string;
  onChange: (caseType: string) => void;
}

export function CaseTypeSelect({ module, value, onChange }: CaseTypeSelectProps): ReactNode {
  const types =
    api.useQuery('get', '/modules').data?.items.find((each) => each.module === module)?.case_types ?? [];
  return (
    <Select
      name="case_type"
      label="Type"
      hint={types.find(({ key }) => key === value)?.description}
      options={types.map(({ key, name }, index) => ({ value: index === 0 ? '' : key, label: name }))}
      value={value}
      onChange={onChange}
    />
  );
}
