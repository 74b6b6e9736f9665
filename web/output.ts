// Where a script's standard output and error go.
import { Bytes } from "./bytes.ts";
import type { Options, Stream } from "./types.ts";
import { decoder, newDecoder } from "./wire.ts";

const STREAMS: Stream[] = ["stdout", "stderr"];
const MORE_FOLLOWS = { stream: true };

export class Output {
  #listener: Options["onOutput"];
  #captured: Record<Stream, Bytes> | undefined;
  /** A character may be split between two writes. */
  readonly #decoders: Partial<Record<Stream, TextDecoder>> = {};
  /** `console` ends a line at every call, so a partial one waits as long as it may. */
  readonly #partial = { stdout: "", stderr: "" };
  /** Whether `flush` may have something to send. */
  isMidway = false;

  constructor(listener: Options["onOutput"], captures: boolean) {
    this.#listener = listener;
    if (captures) this.#captured = { stdout: new Bytes(), stderr: new Bytes() };
  }

  /** Throws whatever the listener throws. */
  write(stream: Stream, bytes: Uint8Array): void {
    this.#captured?.[stream].write(bytes);
    if (this.#captured && !this.#listener) return;
    this.isMidway = true;
    this.#decoders[stream] ??= newDecoder();
    this.#send(stream, this.#decoders[stream].decode(bytes, MORE_FOLLOWS));
  }

  #send(stream: Stream, text: string): void {
    if (this.#listener) {
      if (text) this.#listener(text, stream);
      return;
    }
    const end = text.lastIndexOf("\n");
    if (end >= 0) this.#log(stream, text.slice(0, end));
    this.#partial[stream] += text.slice(end + 1);
  }

  #log(stream: Stream, text: string): void {
    const lines = this.#partial[stream] + text;
    this.#partial[stream] = "";
    console[stream === "stdout" ? "log" : "error"](lines);
  }

  /** Sends partial lines and, if the run is over, partial characters. */
  flush(isOver: boolean): void {
    this.isMidway = !isOver;
    for (const stream of STREAMS) {
      if (isOver) this.#send(stream, this.#decoders[stream]?.decode() ?? "");
      if (this.#partial[stream]) this.#log(stream, "");
    }
  }

  /** Ends the capture. Later output goes only to the listener, if there is one. */
  takeCaptured(): Record<Stream, string> {
    const { stdout, stderr } = this.#captured ?? {};
    this.#captured = undefined;
    this.#listener ??= () => {};
    const text = (bytes?: Bytes) => (bytes?.length ? decoder.decode(bytes.slice()) : "");
    return { stdout: text(stdout), stderr: text(stderr) };
  }
}
