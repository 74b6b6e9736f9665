// The command runs in a worker, because wasm that runs on the main thread would keep Node from
// noticing Ctrl-C. The main thread does what needs an event loop. This is what passes between them.

/** The signals that end the command, with the numbers that Emscripten's libc gives them. */
export const SIGNALS = { SIGHUP: 1, SIGINT: 2, SIGPIPE: 13, SIGTERM: 15 } as const;

/** The words of the memory that both threads share. */
export enum Shared {
  /** A signal that the worker has yet to take, or 0. */
  Signal,
  /** 1 once the reply to a request has been posted. */
  HasReply,
  /** Goes up before and after each call that nothing can interrupt, so it is odd during one. */
  BlockingCalls,
  Count,
}

/** What stopped the editing of a line, as in wasm/command/readline.c. */
export enum Key {
  Enter,
  Tab,
  Interrupt,
  End,
}

/** After a Tab, `text` is the part before the cursor. */
export interface Edited {
  key: Key;
  text: string;
}

/** What the worker can ask for, and then waits for. A failure has the `code` of a system error. */
export interface Services {
  /** Some of standard input, and none at its end. A signal or the time fails it with EINTR. */
  read(patienceMs: number): Promise<Uint8Array>;
  /** Only Node's own streams can put UTF-8 and colours on a Windows console. */
  writeToTerminal(descriptor: number, bytes: Uint8Array): Promise<void>;
  openHistory(path: string, size: number): void;
  beginLine(prompt: string): Promise<Edited>;
  resumeLine(addition: string, showsAgain: boolean): Promise<Edited>;
  exit(status: number): void;
  endBy(signal: number): void;
}

export interface Request {
  service: keyof Services;
  args: unknown[];
}

export type Reply = { value: unknown } | { code: string | undefined };

export const systemError = (code: string | undefined) => Object.assign(new Error(code), { code });
