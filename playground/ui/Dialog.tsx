import type { ComponentChildren, TargetedMouseEvent } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { IconButton } from "./Icon.tsx";

interface Props {
  title: string;
  onClose(): void;
  /** Gets a function that closes the dialog and returns focus to where it was. */
  children(close: () => void): ComponentChildren;
}

/** The second half of a double click lands on whatever the first half has put under the pointer. */
function ignoreRepeat(event: MouseEvent): void {
  if (event.detail > 1) event.stopPropagation();
}

function isOnBackdrop({ currentTarget, target, x, y }: TargetedMouseEvent<HTMLElement>): boolean {
  const { left, right, top, bottom } = currentTarget.getBoundingClientRect();
  return target === currentTarget && (x < left || x > right || y < top || y > bottom);
}

/** A modal dialog, open for as long as it is rendered. */
export function Dialog({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = () => dialog.current?.close();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      aria-label={title}
      onClose={onClose}
      onClickCapture={ignoreRepeat}
      onMouseDown={(event) => {
        if (!isOnBackdrop(event)) return;
        event.preventDefault(); // Or the press would take focus from where closing puts it.
        if (event.detail <= 1) close();
      }}
    >
      <div class="dialog-head">
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={close} />
      </div>
      {children(close)}
    </dialog>
  );
}
