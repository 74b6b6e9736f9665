// The worker's side of protocol.ts.
import {
  type MessagePort,
  parentPort,
  receiveMessageOnPort,
  workerData,
} from "node:worker_threads";
import { type Reply, type Services, Shared, systemError } from "./protocol.ts";

const shared: Int32Array = workerData;
const port = parentPort as MessagePort;

/** Has the main thread do something, and waits for it. */
export function ask<Name extends keyof Services>(
  service: Name,
  ...args: Parameters<Services[Name]>
): Awaited<ReturnType<Services[Name]>> {
  Atomics.store(shared, Shared.HasReply, 0);
  port.postMessage({ service, args });
  while (Atomics.load(shared, Shared.HasReply) === 0) Atomics.wait(shared, Shared.HasReply, 0);
  const reply: Reply = receiveMessageOnPort(port)?.message;
  if ("code" in reply) throw systemError(reply.code);
  return reply.value as Awaited<ReturnType<Services[Name]>>;
}

/** The signal that has arrived since the last call, or 0. */
export const takeSignal = (): number => Atomics.exchange(shared, Shared.Signal, 0);

/** A signal ends it early. */
export function sleep(milliseconds: number): void {
  Atomics.wait(shared, Shared.Signal, 0, milliseconds);
}

/** Makes a call that may wait for ever, so that the main thread can tell when it is stuck. */
export function blocking<T>(call: () => T): T {
  Atomics.add(shared, Shared.BlockingCalls, 1);
  try {
    return call();
  } finally {
    Atomics.add(shared, Shared.BlockingCalls, 1);
  }
}
