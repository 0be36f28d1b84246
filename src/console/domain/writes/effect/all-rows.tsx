import { keepPreviousData, useMutation, useQuery } from '@tanstack/react-query';
import { Download, SearchX, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Dialog, Heading, Modal, ModalOverlay } from 'react-aria-components';
import type { NumberedRow } from '#core/review/groups.ts';
import { countOf } from '#core/text/words.ts';
import { Button } from '#console/ui/button.tsx';
import { download } from '#console/ui/download.ts';
import { Select } from '#console/ui/fields.tsx';
import { ErrorNotice } from '#console/ui/notice.tsx';
import { Toolbar } from '#console/ui/page.tsx';
import { SearchField } from '#console/ui/search-field.tsx';
import { Empty, Loaded } from '#console/ui/states.tsx';
import { Text } from '#console/ui/text.tsx';
import { titleOf } from './group-box.tsx';
import { partOf, RowGrid } from './row-grid.tsx';
import { RowFields, RowKey } from './row-list.tsx';
import type { RowQuery } from './rows.worker.ts';
import type { ReadRows } from './use-effect-review.ts';

interface AllRowsProps {
  /** The write or batch. */
  name: string;
  read: ReadRows;
  start: RowQuery;
  revealButton: ReactNode;
  onClose: () => void;
}

/** Every row of an effect, one table and cause at a time. */
export function AllRows({ name, read, start, revealButton, onClose }: AllRowsProps): ReactNode {
  const [query, setQuery] = useState(start);
  const [chosen, choose] = useState<NumberedRow>();
  const first = useQuery({ ...partOf(read, query, 0), placeholderData: keepPreviousData });
  const group = read.groups.find(({ id }) => id === query.group);
  const finding = read.findings[query.finding ?? -1];
  const save = useMutation({
    mutationFn: async () =>
      download(`${name}-${group?.table.table}-${group?.action}.csv`, await read.reader.csv(query)),
  });
  if (!group) return null;
  const groups = read.groups.filter(({ id }) => finding?.groups.includes(id) ?? true);
  const total = first.data?.total ?? group.count;
  // One row is what someone came to read, so it opens by itself.
  const open = chosen ?? (total === 1 ? first.data?.rows[0] : undefined);
  const narrow = (change: Partial<RowQuery>): void => {
    choose(undefined);
    setQuery({ ...query, ...change });
  };

  return (
    <ModalOverlay
      isOpen
      isDismissable
      onOpenChange={onClose}
      className="fixed inset-0 z-50 flex bg-scrim sm:p-6"
    >
      <Modal className="mx-auto flex w-full max-w-7xl min-w-0 overflow-hidden bg-surface shadow-pop sm:rounded-xl sm:border">
        <Dialog className="flex min-w-0 flex-1 flex-col outline-none">
          <div className="flex items-center gap-2 px-4 pt-3 sm:px-5">
            <Heading slot="title" className="flex-1 text-base font-semibold">
              The rows of {name}
            </Heading>
            <Button variant="quiet" icon={X} aria-label="Close" onClick={onClose} />
          </div>
          <Toolbar>
            {groups.length > 1 ? (
              <Select
                label="Table"
                hideLabel
                className="max-w-full"
                value={group.id}
                options={groups.map((each) => ({ value: each.id, label: titleOf(each) }))}
                onChange={(id) => narrow({ group: id, order: undefined })}
              />
            ) : (
              <p className="mr-2 font-medium wrap-anywhere max-sm:w-full">
                <Text>{titleOf(group)}</Text>
              </p>
            )}
            <SearchField
              label="Search the rows"
              value={query.search}
              onChange={(search) => narrow({ search })}
            />
            <p role="status" className="ml-auto text-muted tabular-nums">
              {total < group.count && `${total.toLocaleString('en-GB')} of `}
              {countOf(group.count, 'row')}
            </p>
            {revealButton}
            <Button icon={Download} isPending={save.isPending} onClick={() => save.mutate()}>
              Save as CSV
            </Button>
            <ErrorNotice error={save.error} />
          </Toolbar>
          {finding && (
            <div className="flex items-center gap-2 border-b bg-warn-soft px-4 py-1.5 sm:px-5">
              <p className="min-w-0 flex-1 wrap-anywhere">
                <Text>{finding.text}</Text>
              </p>
              <Button size="sm" onClick={() => narrow({ finding: undefined })}>
                Show all rows
              </Button>
            </div>
          )}
          <Loaded query={first}>
            {(data) =>
              data.total === 0 ? (
                <Empty icon={SearchX} title="No row holds those words" />
              ) : (
                <RowGrid
                  key={`${query.group} ${query.search} ${query.finding}`}
                  {...{ read, group, query }}
                  first={data}
                  chosen={open}
                  onChoose={choose}
                  onOrder={(order) => narrow({ order })}
                />
              )
            }
          </Loaded>
          {open && (
            <section
              aria-label="The whole row"
              tabIndex={0}
              className="max-h-[45%] overflow-y-auto border-t bg-sunken px-4 py-3 font-mono text-xs/5 wrap-anywhere -outline-offset-2 sm:px-5"
            >
              <p className="font-medium">
                <RowKey row={open} />
              </p>
              <RowFields row={open} table={group.table} isWhole />
            </section>
          )}
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
