import { File, FileCheck, FileCode, FileImage, FileText, type LucideIcon } from 'lucide-react';
import { labelOf } from '#core/text/words.ts';
import type { Paper, PaperFormat } from '#generated/api.ts';

export const PAPER_FORMATS: Record<PaperFormat, { label: string; icon: LucideIcon }> = {
  json: { label: 'Document', icon: FileCheck },
  markdown: { label: 'Markdown', icon: FileText },
  text: { label: 'Text', icon: FileCode },
  image: { label: 'Image', icon: FileImage },
  file: { label: 'File', icon: File },
};

export function kindOfPaper({ contract, format }: Pick<Paper, 'contract' | 'format'>): {
  label: string;
  icon: LucideIcon;
} {
  return { ...PAPER_FORMATS[format], ...(contract && { label: labelOf(contract) }) };
}
