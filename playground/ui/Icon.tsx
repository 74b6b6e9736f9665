const PATHS = {
  play: "M5 3.2v9.6L12.6 8z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  stop: "M4.5 4.5h7v7h-7z",
  previous: "M10 3.5 5.5 8l4.5 4.5",
  next: "M6 3.5 10.5 8 6 12.5",
  over: "M2.5 9a5.5 5.5 0 0 1 10.6-1.5M13.5 3.8v3.9H9.6M8 11.5v.2",
  "over-back": "M13.5 9A5.5 5.5 0 0 0 2.9 7.5M2.5 3.8v3.9h3.9M8 11.5v.2",
  out: "M3 13h2.5a2.5 2.5 0 0 0 2.5-2.5V8a2.5 2.5 0 0 1 2.5-2.5H13M10.5 2.8l2.7 2.7-2.7 2.7",
  "out-back": "M13 13h-2.5A2.5 2.5 0 0 1 8 10.5V8a2.5 2.5 0 0 0-2.5-2.5H3M5.5 2.8 2.8 5.5l2.7 2.7",
  close: "M4 4l8 8M12 4l-8 8",
  library: "M2.5 2.5h4v4h-4zM9.5 2.5h4v4h-4zM2.5 9.5h4v4h-4zM9.5 9.5h4v4h-4z",
  share:
    "M6.5 9.5l3-3M7.3 4.6l1-1a2.9 2.9 0 0 1 4.1 4.1l-1 1M8.7 11.4l-1 1a2.9 2.9 0 0 1-4.1-4.1l1-1",
  open: "M2 12.5v-9h4l1.5 1.7H14v7.3z",
  download: "M8 2.5v7.5M4.8 7 8 10.2 11.2 7M3 13.2h10",
  theme: "M8 2.3a5.7 5.7 0 1 0 0 11.4A5.7 5.7 0 0 0 8 2.3v11.4M8 5.2h4.7M8 8h5.6M8 10.8h4.7",
  manual:
    "M8 4.3C6.6 3.2 4.5 3 2 3.2v9c2.5-.2 4.6 0 6 1.1 1.4-1.1 3.5-1.3 6-1.1v-9c-2.5-.2-4.6 0-6 1.1v9",
  undo: "M5.5 3.5 2.8 6.2l2.7 2.7M2.8 6.2h7a3.3 3.3 0 0 1 0 6.6H6.5",
  delete: "M3 4.5h10M6.3 4.5v-2h3.4v2M4.4 4.5l.5 9h6.2l.5-9",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface Props {
  icon: IconName;
  label: string;
  onClick(): void;
  /** Keeps its place in the tab order, so that focus is not lost when it turns itself off. */
  inactive?: boolean;
}

export function IconButton({ icon, label, onClick, inactive }: Props) {
  return (
    <button
      type="button"
      class="quiet"
      title={label}
      aria-label={label}
      aria-disabled={inactive}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
