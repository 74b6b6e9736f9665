// Lending a list of numbers to the user's code, as a view that is empty afterwards.
import type { Session } from "./session.ts";

type Use<R> = (view: Float64Array) => R;

export function lendNumbers<R>(session: Session, address: number, length: number, use: Use<R>): R {
  const { memory, reclaim, stateCount } = session.machine.exports;
  const storage = () => new Float64Array(memory.buffer, address, length);
  // `use` may run a neighbour that grows the memory, which would detach a view and lose its writes.
  const isCopy = stateCount() > 1;
  const view = isCopy ? storage().slice() : storage();
  try {
    return session.occupying(() => session.locked("withNumbers", () => use(view)));
  } finally {
    if (isCopy) storage().set(view);
    reclaim(address, length);
    // Either call detaches the view.
    if (isCopy) structuredClone(view.buffer, { transfer: [view.buffer] });
    else memory.grow(0);
  }
}
