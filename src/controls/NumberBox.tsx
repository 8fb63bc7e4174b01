import { type ComponentProps, lazy, type ReactNode, Suspense } from 'react';

const NumberField = lazy(async () => ({ default: (await import('./NumberField.tsx')).NumberField }));

/** A labelled box for a number. Its parser knows every locale, so it is fetched when first shown. */
export function NumberBox(props: ComponentProps<typeof NumberField>): ReactNode {
  return (
    <Suspense fallback={<div className="field">{props.label}</div>}>
      <NumberField {...props} />
    </Suspense>
  );
}
