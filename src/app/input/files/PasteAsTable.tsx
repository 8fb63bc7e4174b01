import type { ReactNode } from 'react';
import type { Role } from '../../../topics/topic.ts';
import type { Place } from '../../place/place.ts';
import { useWorkbench } from '../../workbench/context.ts';
import { useOpenFiles } from './OpenFile.tsx';

const NEEDS_CHOICE = /is ambiguous|Choose (the )?one|is missing \(/;

/** A box cannot ask which column is meant or what a gap stands for, but the import step can. */
export function PasteAsTable({ roles, place }: { roles: Role[]; place: Place }): ReactNode {
  const message = useWorkbench(({ error, isBusy }) => (isBusy ? '' : (error?.message ?? '')));
  const open = useOpenFiles();
  const role = roles.find(({ label }) => message.startsWith(`${label}: `));
  const source = role && place.inputs[role.id];
  if (source?.kind !== 'text' || !NEEDS_CHOICE.test(message)) return null;
  return (
    <button className="button" onClick={() => open([new File([source.text], `${role!.id}.txt`)])}>
      Choose how to read it
    </button>
  );
}
