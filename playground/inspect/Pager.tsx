import { useState } from "preact/hooks";
import { clamp, formatNumber } from "../format.ts";
import { MAX_ITEMS } from "../run/protocol.ts";
import { IconButton } from "../ui/Icon.tsx";

interface Props {
  label: string;
  offset: number;
  length: number;
  size?: number;
  onMove(offset: number): void;
}

/** Moves a window along something too long to show whole. */
export function Pager({ label, offset, length, size = MAX_ITEMS, onMove }: Props) {
  // Without this, a page that arrives while an index is being typed would put the old one back.
  const [typed, setTyped] = useState<string>();
  if (length <= size && offset === 0) return null;
  const move = (to: number) => onMove(clamp(Math.trunc(to) || 0, 0, length - 1));
  const isAtEnd = offset + size >= length;
  return (
    <div class="pager">
      <IconButton
        icon="previous"
        label={`Earlier in ${label}`}
        inactive={offset === 0}
        onClick={() => move(offset - size)}
      />
      <IconButton
        icon="next"
        label={`Later in ${label}`}
        inactive={isAtEnd}
        onClick={() => move(isAtEnd ? offset : offset + size)}
      />
      from
      <input
        type="number"
        aria-label={`First index shown of ${label}`}
        min={0}
        max={length - 1}
        value={typed ?? offset}
        onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        onBlur={() => setTyped(undefined)}
        onChange={({ currentTarget }) => {
          setTyped(undefined);
          move(currentTarget.valueAsNumber);
        }}
      />
      of {formatNumber(length)}
    </div>
  );
}
