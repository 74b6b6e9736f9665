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

const BLANK: Cell = { text: " ", style: "" };
const LINE_BREAK: Cell = { text: "\n", style: "" };
const ANSWER_STYLE = "color:var(--accent);font-weight:600";

function joinStretches(cells: Cell[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const { text, style } of cells) {
    const last = stretches.at(-1);
    if (last?.style === style) last.text += text;
    else stretches.push({ text, style });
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
  #unread: { text: string; isAnswer: boolean }[] = [];
  #isAnswerOpen = false;
  #lacksInput = false;
  #shown: Output = { head: [], hidden: 0, tail: [], lacksInput: false };

  print(text: string): void {
    const last = this.#unread.at(-1);
    if (last && !last.isAnswer) last.text += text;
    else this.#unread.push({ text, isAnswer: false });
  }

  /** Shows what the script reads as if it were typed now. "" is the end of the input. */
  answer(text: string): void {
    // A last line with no line break is still an answer; only the read after it goes without.
    if (!text && !this.#isAnswerOpen) this.#lacksInput = true;
    this.#isAnswerOpen = text !== "" && !text.endsWith("\n");
    if (text || this.#unread.at(-1)?.text !== "") this.#unread.push({ text, isAnswer: true });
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
      this.print(unfinished[0]);
    }
    for (const { text, isAnswer } of pieces) {
      if (isAnswer && !text && this.#column > 0) this.#control("\n");
      for (const [token, parameters, command, plain] of text.matchAll(TOKEN)) {
        if (plain) this.#write(plain, isAnswer ? ANSWER_STYLE : this.#pen.style);
        else if (command === "m") this.#pen.apply(token);
        else if (command) this.#obey(command, parameters.split(";").map(Number));
        else this.#control(token);
      }
    }
  }

  #write(characters: string, style: string): void {
    const row = this.#rows[this.#row];
    for (const text of characters) row[this.#column++] = { text, style };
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
