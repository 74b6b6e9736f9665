// The page's handle on the worker.

import type { Progress, Reply, Request, Service } from "./protocol.ts";

/** A script yields every few milliseconds, so a worker silent for this long is inside one built-in. */
const PATIENCE_MS = 500;

type Answer<Method extends keyof Service> = Awaited<ReturnType<Service[Method]>>;

interface Listener {
  onProgress(progress: Progress): void;
  onFailure(reason: string): void;
}

export class Engine {
  /** Absent after a failure, so that the next request tries again with a new one. */
  #worker: Worker | undefined = this.#spawn();
  /** Until it has been heard from, a silent worker may only be on a slow network. */
  #loaded = false;
  #waiting = new Map<number, { request: Request; resolve(value: unknown): void }>();
  #nextId = 0;
  #listener: Listener;

  constructor(listener: Listener) {
    this.#listener = listener;
  }

  /** Gives `undefined` if the worker failed, which `onFailure` hears of. */
  ask<Method extends keyof Service>(method: Method, ...args: Parameters<Service[Method]>) {
    const request = { id: this.#nextId++, method, args };
    this.#worker ??= this.#spawn();
    this.#worker.postMessage(request);
    return new Promise((resolve) => {
      this.#waiting.set(request.id, { request, resolve });
    }) as Promise<Answer<Method> | undefined>;
  }

  /** Ends the run in progress: by asking, or failing that by replacing the worker. */
  async stop(discard: boolean): Promise<void> {
    const timer = this.#loaded ? setTimeout(() => this.#replace(), PATIENCE_MS) : undefined;
    await this.ask("stop", discard);
    clearTimeout(timer);
  }

  #spawn(): Worker {
    const worker = new Worker(new URL(WORKER_FILE, import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply | Progress>) => {
      this.#loaded = true;
      if ("output" in data) return this.#listener.onProgress(data);
      if (data.failure) this.#listener.onFailure(data.failure);
      this.#settle(data.id, data.value);
    };
    worker.onerror = (event) => {
      this.#end();
      this.#listener.onFailure(event.message || "it could not be downloaded");
      for (const id of this.#waiting.keys()) this.#settle(id, undefined);
    };
    return worker;
  }

  #end(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#loaded = false;
  }

  #settle(id: number, value: unknown): void {
    this.#waiting.get(id)?.resolve(value);
    this.#waiting.delete(id);
  }

  /** The oldest run is the one that is stuck; what was asked after it goes to the new worker. */
  #replace(): void {
    this.#end();
    this.#worker = this.#spawn();
    const stuck = [...this.#waiting.values()].find(({ request }) => request.method === "run");
    if (stuck) this.#settle(stuck.request.id, undefined);
    for (const { request } of this.#waiting.values()) this.#worker.postMessage(request);
  }
}
