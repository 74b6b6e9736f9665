// When each part of a run's output was written.
import type { Stream } from "../types.ts";

/** How many of the ascending `numbers` are at most `limit`. */
function countUpTo(numbers: number[], limit: number): number {
  let low = 0;
  for (let high = numbers.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (numbers[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Transcript {
  /** For each stream: by the moment in `moments`, it had the length in `ends`. */
  readonly #streams: Record<Stream, { moments: number[]; ends: number[] }> = {
    stdout: { moments: [], ends: [] },
    stderr: { moments: [], ends: [] },
  };
  /** Each time that the other stream takes over. */
  readonly #turns: { stream: Stream; start: number }[] = [];

  /** `moment` is the next to come. */
  add(moment: number, stream: Stream, length: number): void {
    const { moments, ends } = this.#streams[stream];
    const start = ends.at(-1) ?? 0;
    if (this.#turns.at(-1)?.stream !== stream) this.#turns.push({ stream, start });
    if (moments.at(-1) !== moment) moments.push(moment);
    ends[moments.length - 1] = start + length;
  }

  lengthsAt(moment: number): Record<Stream, number> {
    const length = (stream: Stream) => {
      const { moments, ends } = this.#streams[stream];
      return ends[countUpTo(moments, moment) - 1] ?? 0;
    };
    return { stdout: length("stdout"), stderr: length("stderr") };
  }

  piecesAt(moment: number, texts: Record<Stream, string>): { stream: Stream; text: string }[] {
    const lengths = this.lengthsAt(moment);
    return this.#turns.flatMap(({ stream, start }, turn) => {
      const end = Math.min(this.#turns[turn + 2]?.start ?? Infinity, lengths[stream]);
      return start < end ? [{ stream, text: texts[stream].slice(start, end) }] : [];
    });
  }

  /** The first moment by which the character at `offset` had been written. */
  momentWith(stream: Stream, offset: number): number | undefined {
    const { moments, ends } = this.#streams[stream];
    return moments[countUpTo(ends, offset)];
  }
}
