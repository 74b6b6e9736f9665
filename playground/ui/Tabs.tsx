import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";

interface Props {
  label: string;
  tabs: Record<string, ComponentChildren>;
  /** Shown at the far end of the row of tabs. */
  aside?: ComponentChildren;
}

export function Tabs({ label, tabs, aside }: Props) {
  const titles = Object.keys(tabs);
  // By title, since a tab may come and go.
  const [wanted, select] = useState(titles[0]);
  const selected = Math.max(titles.indexOf(wanted), 0);
  const id = useId();

  function onKeyDown({ key }: KeyboardEvent) {
    const target = { ArrowLeft: selected - 1, ArrowRight: selected + 1, Home: 0, End: -1 }[key];
    if (target === undefined) return;
    const next = (target + titles.length) % titles.length;
    select(titles[next]);
    document.getElementById(`${id}-${next}`)?.focus();
  }

  return (
    <>
      <div class="pane-head">
        <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
          {titles.map((title, index) => (
            <button
              key={title}
              type="button"
              role="tab"
              id={`${id}-${index}`}
              aria-selected={index === selected}
              aria-controls={id}
              tabIndex={index === selected ? 0 : -1}
              onClick={() => select(title)}
            >
              {title}
            </button>
          ))}
        </div>
        {aside}
      </div>
      <div role="tabpanel" id={id} aria-labelledby={`${id}-${selected}`}>
        {tabs[titles[selected]]}
      </div>
    </>
  );
}
