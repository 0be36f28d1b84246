import { createFileRoute } from '@tanstack/react-router';
import { BookOpen } from 'lucide-react';
import { KnowledgeLayout } from '#console/workspaces/knowledge/knowledge-layout.tsx';

export const Route = createFileRoute('/_staff/knowledge')({
  staticData: { workspace: { label: 'Knowledge', icon: BookOpen, key: 'k', order: 6, finds: 'knowledge' } },
  component: KnowledgeLayout,
});
