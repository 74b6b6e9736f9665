/** The contents of a file, or captured output. Copies the bytes that it starts with on writing. */
export class Bytes {
  #buffer: Uint8Array;
  #isShared = true;
  length: number;

  constructor(shared: Uint8Array = EMPTY) {
    this.#buffer = shared;
    this.length = shared.length;
  }

  slice(start = 0, end = this.length): Uint8Array {
    return this.#buffer.subarray(start, Math.min(end, this.length));
  }

  /** Past the end, the gap becomes zeros. */
  write(bytes: Uint8Array, position = this.length): void {
    const length = Math.max(this.length, position + bytes.length);
    if (this.#isShared || length > this.#buffer.length) {
      const larger = new Uint8Array(Math.max(length, Math.floor(this.length * 1.5), 64));
      larger.set(this.slice());
      this.#buffer = larger;
      this.#isShared = false;
    }
    this.#buffer.set(bytes, position);
    this.length = length;
  }

  /** Replaces the contents with those of `other`, which must not be used again. */
  takeOver(other: Bytes): void {
    this.#buffer = other.#buffer;
    this.#isShared = other.#isShared;
    this.length = other.length;
  }

  clear(): void {
    this.#buffer = EMPTY;
    this.length = 0;
  }
}

const EMPTY = new Uint8Array();
