// The words of a message that is going into wasm, in the format of wasm/wire.h.
//
// They are written on *pages*, so a long message is never copied to grow, and each page's short
// strings are encoded together while they are still in the processor's cache.
//
// Every call makes one, and V8 sets up `#private` fields several times slower than these.
import { SteepError } from "./error.ts";
import { SHORTEST_TEXT } from "./generated/engine.ts";
import type { Hosted } from "./hosted.ts";
import { encoder, MARK, Tag, Views } from "./wire.ts";
import type { Message } from "./writer.ts";

/** Up to this many nodes, numbers or words, a plain loop beats a Map or a typed array's `set`. */
export const FEW = 16;
/** Thousands of queued runs may each hold one. */
const SMALLEST_PAGE_WORDS = 32;
const LARGEST_SMALL_PAGE_WORDS = 512;
/** Only a long string or run of numbers gets a larger page. */
const USUAL_PAGE_WORDS = 8192;
const MOST_SPARE_PAGES = 128;

/** Allocating a page costs more than most calls, so the last small one is used again. */
let spare: Views | undefined;
/** So are some usual ones, since fresh memory is slow to touch, and hastens V8's collections. */
const spareUsualPages: Views[] = [];
/** The last few short strings, encoded. It saves making a view, and all work for a repeat. */
const scratch = new Views(new ArrayBuffer(FEW * 8));
let scratchText = "";
let scratchLength = 0;

/** A page that has been written, with its sizes in bytes. */
interface Written {
  page: Views;
  shortsAt: number;
  size: number;
  next: Written | undefined;
}

const newPage = (words: number) => new Views(new ArrayBuffer(words * 8));

export class Words implements Message {
  hosted: Hosted[] | undefined = undefined;
  wrappers: object[] | undefined = undefined;
  /** It will be sent many times. */
  isKept = false;
  private page = spare ?? newPage(SMALLEST_PAGE_WORDS);
  private length = 0;
  /** Where the page's words must stop, to leave room for its short strings and their tag. */
  private limit = this.page.words.length - 1;
  private shorts = "";
  private first: Written | undefined = undefined;
  private last: Written | undefined = undefined;
  private earlierWords = 0;
  private sending: Written | undefined = undefined;
  private sentOfPage = 0;

  constructor(private readonly mostBytes: number) {
    spare = undefined;
    this.putTag(Tag.Boolean, 0);
  }

  again(node: number): void {
    // The first word tells the reader to keep the nodes.
    (this.first?.page ?? this.page).halves[0] = 1;
    this.tag(Tag.Again, node);
  }

  /** Makes room on one page for `words`, of which `leastWords` are sure to be used. */
  private reserve(words: number, leastWords: number): void {
    if (this.length + words > this.limit) this.turnPage(words, leastWords);
  }

  private turnPage(words: number, leastWords: number): void {
    this.earlierWords += this.length;
    this.expect(leastWords);
    this.finish();
    const size = Math.max(words + 1, Math.min(this.page.words.length * 2, USUAL_PAGE_WORDS));
    this.page = (size === USUAL_PAGE_WORDS && spareUsualPages.pop()) || newPage(size);
    this.length = 0;
    this.limit = size - 1;
  }

  /** Throws unless `words` more could fit in the script's heap, where each takes half its size. */
  expect(words: number): void {
    if ((this.earlierWords + words) * 4 > this.mostBytes) {
      throw new SteepError("memory", "the value is over the memory limit");
    }
  }

  tag(tag: Tag, payload: number): void {
    this.reserve(1, 1);
    this.putTag(tag, payload);
  }

  private putTag(tag: Tag, payload: number): void {
    const { halves } = this.page;
    const at = this.length++ * 2;
    halves[at] = payload;
    halves[at + 1] = MARK + tag;
  }

  number(value: number): void {
    this.reserve(1, 1);
    if (Number.isNaN(value)) this.putTag(Tag.Nan, 0);
    else this.page.words[this.length++] = value;
  }

  numbers(items: ArrayLike<number>): void {
    const count = items.length;
    this.reserve(count + 1, count);
    this.putTag(Tag.Numbers, count);
    const { words } = this.page;
    if (count > FEW) words.set(items, this.length);
    else for (let i = 0; i < count; i++) words[this.length + i] = items[i];
    this.length += count;
  }

  date(time: number): void {
    this.reserve(2, 2);
    this.putTag(Tag.Date, 0);
    this.page.words[this.length++] = time;
  }

  whole(value: bigint): void {
    this.reserve(2, 2);
    this.putTag(Tag.Whole, 0);
    const at = this.length++ * 2;
    this.page.halves[at] = Number(BigInt.asIntN(32, value));
    this.page.halves[at + 1] = Number(value >> 32n);
  }

  string(text: string): void {
    const { length } = text;
    // A UTF-16 unit takes from one byte to three.
    const mostWords = (length * 3 + 7) >>> 3;
    this.reserve(1 + mostWords, length >>> 3);
    if (length >= SHORTEST_TEXT || (length > 0 && isLeadingHalf(text.charCodeAt(length - 1)))) {
      this.putText(Tag.String, text);
      return;
    }
    this.putTag(Tag.Short, length);
    this.limit -= mostWords;
    this.shorts += text;
  }

  private putText(tag: Tag, text: string): void {
    const room = this.page.bytes.subarray((this.length + 1) * 8);
    this.putBytes(tag, encoder.encodeInto(text, room).written);
  }

  /** For `count` bytes that have been written after the place of their tag. */
  private putBytes(tag: Tag, count: number): void {
    this.putTag(tag, count);
    this.length += Math.ceil(count / 8);
  }

  private putShorts(shorts: string): void {
    if (this.page.words.length - this.limit > FEW) {
      this.putText(Tag.Shorts, shorts);
      return;
    }
    if (shorts !== scratchText) {
      scratchLength = encoder.encodeInto(shorts, scratch.bytes).written;
      scratchText = shorts;
    }
    copyHalves(scratch, 0, this.page, (this.length + 1) * 2, (scratchLength + 3) >>> 2);
    this.putBytes(Tag.Shorts, scratchLength);
  }

  /** Ends the page. Its short strings are written last, and sent first. */
  finish(): void {
    const { page, shorts, length } = this;
    this.shorts = "";
    if (shorts) this.putShorts(shorts);
    const written = { page, shortsAt: length * 8, size: this.length * 8, next: undefined };
    if (this.last) this.last.next = written;
    else this.first = written;
    this.last = written;
  }

  send(sent: number, most: number, target: Views, address: number): number {
    if (sent === 0) {
      this.sending = this.first;
      this.sentOfPage = 0;
    }
    let count = 0;
    while (count < most && this.sending) {
      const { page, shortsAt, size, next } = this.sending;
      const turned = shortsAt + this.sentOfPage;
      const from = turned < size ? turned : turned - size;
      const length = Math.min(most - count, size - from, size - this.sentOfPage);
      copyBytes(page, from, target, address + count, length);
      count += length;
      this.sentOfPage += length;
      if (this.sentOfPage < size) continue;
      if (!this.isKept) giveBack(page);
      this.sending = next;
      this.sentOfPage = 0;
    }
    return count;
  }
}

function giveBack(page: Views): void {
  const size = page.words.length;
  if (size <= LARGEST_SMALL_PAGE_WORDS) spare = page;
  else if (size === USUAL_PAGE_WORDS && spareUsualPages.length < MOST_SPARE_PAGES) {
    spareUsualPages.push(page);
  }
}

/** Of a surrogate pair. At the end of one short string, it could pair with the start of the next. */
const isLeadingHalf = (unit: number) => (unit & 0xfc00) === 0xd800;

function copyBytes(source: Views, from: number, target: Views, to: number, count: number): void {
  if (count > FEW * 8 || (from | count | to) & 3) {
    target.bytes.set(source.bytes.subarray(from, from + count), to);
  } else copyHalves(source, from >>> 2, target, to >>> 2, count >>> 2);
}

function copyHalves(source: Views, from: number, target: Views, to: number, count: number): void {
  const given = source.halves;
  const taken = target.halves;
  for (let i = 0; i < count; i++) taken[to + i] = given[from + i];
}
