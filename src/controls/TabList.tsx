import type { KeyboardEvent, ReactNode } from 'react';

interface TabListProps<Tab extends string> {
  label: string;
  /** Each tab with its wording. */
  tabs: Record<Tab, string>;
  chosen: Tab;
  /** The id of the one panel, which shows the chosen tab's content. */
  panel: string;
  onChoose(tab: NoInfer<Tab>): void;
}

/** Written out because a library's tabs would add a seventh to the download before the first picture. */
export function TabList<Tab extends string>(props: TabListProps<Tab>): ReactNode {
  const { label, tabs, chosen, panel, onChoose } = props;
  const order = Object.keys(tabs) as Tab[];

  function onKeyDown(event: KeyboardEvent): void {
    const now = order.indexOf(chosen);
    const next = { ArrowLeft: now - 1, ArrowRight: (now + 1) % order.length, Home: 0, End: -1 }[event.key];
    if (next === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    onChoose(order.at(next)!);
    [...event.currentTarget.querySelectorAll('button')].at(next)!.focus();
  }

  return (
    <div className="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {order.map((tab) => (
        <button
          key={tab}
          type="button"
          role="tab"
          tabIndex={tab === chosen ? 0 : -1}
          aria-selected={tab === chosen}
          aria-controls={panel}
          onClick={() => onChoose(tab)}
        >
          {tabs[tab]}
        </button>
      ))}
    </div>
  );
}
