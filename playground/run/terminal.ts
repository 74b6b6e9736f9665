// What a terminal would show of a script's output: a grid of characters with a cursor, where a
// carriage return writes over its line and escape codes colour, move and erase. Unlike a real one,
// it has no bottom edge and leaves the wrapping of long lines to the page.

// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are this file's subject.

import { clamp } from "../format.ts";
import { Pen } from "./pen.ts";
import type { Output, Stretch } from "./protocol.ts";

/** Longer output is abridged to its two ends. Laying out all of it would delay typing. */
const WHOLE = { lines: 1000, characters: 200_000, stretches: 20_000 };
const EACH_END = { lines: 500, characters: 20_000 };

/** How far past the text a code can move the cursor, in rows or columns. */
const REACH = 200;

/** A code with its parameters and command; another escape, such as a title; a control; or text. */
const TOKEN =
  /\x1b\[([0-?]*)[ -/]*([@-~])|\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-~]|[\0-\x08\n-\x1f\x7f]|([^\0-\x08\n-\x1f\x7f]+)/g;
const UNFINISHED_CODE = /\x1b(\[[0-?]*)?$/;

/** One character and its look. */
type Cell = Stretch;

/** Printed text, or an answer. */
interface Piece {
  text: string;
  isAnswer: boolean;
  at: number;
}

/** These two stand wherever they are needed, and take their `at` from what is before them. */
const BLANK: Cell = { text: " ", style: "", at: -1 };
const LINE_BREAK: Cell = { text: "\n", style: "", at: -1 };
const ANSWER_STYLE = "color:var(--accent);font-weight:600";

function joinStretches(cells: Cell[]): Stretch[] {
  const stretches: Stretch[] = [];
  let previous = LINE_BREAK;
  let at = -1;
  for (const cell of cells) {
    const { text, style } = cell;
    const last = stretches.at(-1);
    at = cell.at < 0 ? at + previous.text.length : cell.at;
    if (last?.style === style && previous !== LINE_BREAK) last.text += text;
    else stretches.push({ text, style, at });
    previous = cell;
  }
  return stretches;
}

/** How many of `cells` make up one end of an abridged output, going by `direction` from `first`. */
function lengthOfEnd(cells: Cell[], first: number, direction: 1 | -1): number {
  let length = 0;
  for (let lines = 0; length < Math.min(EACH_END.characters, cells.length); length++) {
    if (cells[first + length * direction] === LINE_BREAK && ++lines === EACH_END.lines) break;
  }
  return length;
}

export class Terminal {
  #rows: Cell[][] = [[]];
  #row = 0;
  #column = 0;
  #pen = new Pen();
  /** Is read only when somebody looks, so that drawing does not count toward a run's time. */
  #unread: Piece[] = [];
  #read: Piece[] = [];
  #printed = 0;
  #hasRewritten = false;
  #past: { printed: number; output: Output } | undefined;
  #isAnswerOpen = false;
  #lacksInput = false;
  #shown: Output = { head: [], hidden: 0, tail: [], lacksInput: false };

  print(text: string): void {
    const last = this.#unread.at(-1);
    if (last && !last.isAnswer) last.text += text;
    else this.#unread.push({ text, isAnswer: false, at: this.#printed });
    this.#printed += text.length;
  }

  /** Shows what the script reads as if it were typed now. "" is the end of the input. */
  answer(text: string): void {
    // A last line with no line break is still an answer; only the read after it goes without.
    if (!text && !this.#isAnswerOpen) this.#lacksInput = true;
    this.#isAnswerOpen = text !== "" && !text.endsWith("\n");
    if (!text && this.#unread.at(-1)?.text === "") return;
    this.#unread.push({ text, isAnswer: true, at: this.#printed });
  }

  /** How many characters it has been sent. */
  get printed(): number {
    return this.#printed;
  }

  /** Whether it has ever written over or erased anything. */
  get hasRewritten(): boolean {
    this.look();
    return this.#hasRewritten;
  }

  #text(): string {
    return [...this.#read, ...this.#unread]
      .map((piece) => (piece.isAnswer ? "" : piece.text))
      .join("");
  }

  /** Whether both were sent the same, as far as the one that was sent less goes. */
  agreesWith(other: Terminal): boolean {
    if (other === this) return true;
    const [own, theirs] = [this.#text(), other.#text()];
    return own.startsWith(theirs) || theirs.startsWith(own);
  }

  /** What it showed when so many characters had been printed. */
  lookBack(printed: number): Output {
    if (this.#past?.printed === printed) return this.#past.output;
    const earlier = new Terminal();
    for (const { text, isAnswer, at } of [...this.#read, ...this.#unread]) {
      if (isAnswer && at <= printed) earlier.answer(text);
      else if (at < printed) earlier.print(text.slice(0, printed - at));
    }
    this.#past = { printed, output: earlier.look() };
    return this.#past.output;
  }

  look(): Output {
    if (this.#unread.length > 0) {
      this.#readAll();
      this.#shown = this.#abridge();
    }
    return this.#shown;
  }

  #abridge(): Output {
    const rows = this.#rows.at(-1)?.length ? this.#rows : this.#rows.slice(0, -1);
    const cells: Cell[] = [];
    for (const row of rows) {
      for (const cell of row) cells.push(cell ?? BLANK);
      cells.push(LINE_BREAK);
    }
    cells.pop();

    const lacksInput = this.#lacksInput;
    const head = lengthOfEnd(cells, 0, 1);
    const tail = lengthOfEnd(cells, cells.length - 1, -1);
    const hidden = cells.length - head - tail;
    if (hidden <= 1 || (rows.length <= WHOLE.lines && cells.length <= WHOLE.characters)) {
      const whole = joinStretches(cells);
      const fits = hidden <= 1 || whole.length <= WHOLE.stretches;
      if (fits) return { head: whole, hidden: 0, tail: [], lacksInput };
    }
    return {
      head: joinStretches(cells.slice(0, head)),
      hidden,
      tail: joinStretches(cells.slice(cells.length - tail)),
      lacksInput,
    };
  }

  #readAll(): void {
    const pieces = this.#unread.splice(0);
    const last = pieces.at(-1);
    const unfinished = last && !last.isAnswer && UNFINISHED_CODE.exec(last.text);
    if (unfinished) {
      last.text = last.text.slice(0, unfinished.index);
      this.#unread.push({ text: unfinished[0], isAnswer: false, at: last.at + unfinished.index });
    }
    for (const piece of pieces) {
      const { text, isAnswer, at } = piece;
      this.#read.push(piece);
      if (isAnswer && !text && this.#column > 0) this.#control("\n");
      for (const match of text.matchAll(TOKEN)) {
        const [token, parameters, command, plain] = match;
        // An answer is no part of what was printed, and goes with the end of its prompt.
        if (plain && isAnswer) this.#write(plain, ANSWER_STYLE, Math.max(at - plain.length - 1, 0));
        else if (plain) this.#write(plain, this.#pen.style, at + match.index);
        else if (command === "m") this.#pen.apply(token);
        else if (command) this.#obey(command, parameters.split(";").map(Number));
        else this.#control(token);
      }
    }
  }

  #write(characters: string, style: string, start: number): void {
    const row = this.#rows[this.#row];
    this.#hasRewritten ||= this.#column < row.length || this.#row < this.#rows.length - 1;
    let at = start;
    for (const text of characters) {
      row[this.#column++] = { text, style, at };
      at += text.length;
    }
  }

  #control(character: string): void {
    if (character === "\n") this.#moveTo(this.#row + 1, 0);
    else if (character === "\r") this.#column = 0;
    else if (character === "\b") this.#moveTo(this.#row, this.#column - 1);
  }

  /** The commands are those of ECMA-48, which counts from 1 and takes 0 for "the default". */
  #obey(command: string, [first, second]: number[]): void {
    const amount = first || 1;
    const row = this.#row;
    const column = this.#column;
    const below = Math.min(row + amount, this.#rows.length - 1);
    this.#hasRewritten ||= "JK".includes(command);
    if (command === "A") this.#moveTo(row - amount, column);
    else if (command === "B") this.#moveTo(below, column);
    else if (command === "C") this.#moveTo(row, column + amount);
    else if (command === "D") this.#moveTo(row, column - amount);
    else if (command === "E") this.#moveTo(below, 0);
    else if (command === "F") this.#moveTo(row - amount, 0);
    else if (command === "G") this.#moveTo(row, amount - 1);
    else if ("Hf".includes(command)) this.#moveTo(Math.min(amount, REACH) - 1, (second || 1) - 1);
    else if (command === "J") this.#eraseScreen(first);
    else if (command === "K") this.#eraseLine(first);
  }

  #moveTo(row: number, column: number): void {
    this.#row = Math.max(row, 0);
    while (this.#rows.length <= this.#row) this.#rows.push([]);
    this.#column = clamp(column, 0, Math.max(this.#rows[this.#row].length, REACH));
  }

  /** `part` is 0 for all from the cursor on, 1 for all up to it, and 2 for everything. */
  #eraseLine(part: number): void {
    const row = this.#rows[this.#row];
    if (part === 1) row.fill(BLANK, 0, this.#column + 1);
    else row.splice(part === 0 ? this.#column : 0);
  }

  #eraseScreen(part: number): void {
    if (part === 2) {
      this.#rows = [];
      this.#moveTo(0, 0);
    } else if (part === 0 || part === 1) {
      this.#eraseLine(part);
      if (part === 0) this.#rows.length = this.#row + 1;
      else for (const row of this.#rows.slice(0, this.#row)) row.length = 0;
    }
  }
}
