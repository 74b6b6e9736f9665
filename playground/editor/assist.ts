// Completion and hover docs, from the engine's own method tables.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { EditorState } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { reference } from "steep-lang/reference";
import type { Member } from "steep-lang/slim";
import { lastRun } from "../state/runs.ts";
import { script } from "../state/workspace.ts";
import { DIALECTS } from "./syntax.ts";

const NAME = /^[\p{L}_][\p{L}\d_]*$/u;
const RECEIVER = /([\p{L}\d_]*)(?<!\.)\.$/u;
/** How far back a receiver's name is looked for. */
const LOOK_BEHIND = 80;

const isOnValues = ({ kind }: Member) => kind === "method" || kind === "property";

function isInCode(state: EditorState, position: number, side: -1 | 1): boolean {
  return !/comment|string|number/.test(syntaxTree(state).resolveInner(position, side).name);
}

/** The name before the dot that ends at `position`: "" after a bracket, none with no dot there. */
function receiverBefore(state: EditorState, position: number): string | undefined {
  return RECEIVER.exec(state.sliceDoc(Math.max(0, position - LOOK_BEHIND), position))?.[1];
}

/** What may follow `receiver.`, or stand alone if there is no receiver. Lists come first. */
function membersFor(receiver: string | undefined): Member[] {
  const members = reference[script.value.language].filter(({ name }) => NAME.test(name));
  if (receiver === undefined) return members.filter(({ owner }) => owner === "");

  const ofModule = members.filter(({ owner }) => owner !== "" && owner === receiver);
  if (ofModule.length > 0) return ofModule;

  const type = lastRun.value?.variables.find(({ name }) => name === receiver)?.value.type;
  const ofType = members.filter(({ owner }) => owner.toLowerCase() === type);
  if (ofType.length > 0) return ofType;

  const rank = ({ owner }: Member) => (owner === "List" ? 0 : 1);
  return members.filter(isOnValues).sort((a, b) => rank(a) - rank(b));
}

function describe(members: Member[]): HTMLElement {
  const box = document.createElement("div");
  box.className = "member-doc";
  for (const { owner, name, signature, doc } of members) {
    const heading = box.appendChild(document.createElement("code"));
    heading.textContent = `${owner && `${owner}.`}${name}${signature.startsWith("(") ? "" : " "}${signature}`;
    box.appendChild(document.createElement("p")).textContent = doc;
  }
  return box;
}

function plainNames(state: EditorState, typed: string): Completion[] {
  const { keywords, constants } = DIALECTS[script.value.language];
  const modules = reference[script.value.language].map(({ owner }) => owner);
  const words = state.doc
    .toString()
    .replace(/\/\/.*|"[^"\n]*"|\.\w+/g, " ")
    .match(/[\p{L}_][\p{L}\d_]*/gu);
  const names = new Set([...keywords, ...constants, ...modules, ...(words ?? [])]);
  return [...names].filter((name) => name && name !== typed).map((label) => ({ label }));
}

export function complete(context: CompletionContext): CompletionResult | null {
  const { state, pos, explicit } = context;
  const typed = context.matchBefore(/[\p{L}\d_]*/u) ?? { from: pos, text: "" };
  const receiver = receiverBefore(state, typed.from);
  if (!isInCode(state, pos, -1) || (receiver === undefined && !typed.text && !explicit))
    return null;

  const members = membersFor(receiver);
  const options: Completion[] = members.map((member) => ({
    label: member.name,
    detail: member.owner,
    boost: member.owner === "List" ? 1 : 0,
    info: () => describe([member]),
  }));
  if (receiver === undefined) {
    const offered = new Set(members.map(({ name }) => name));
    options.push(...plainNames(state, typed.text).filter(({ label }) => !offered.has(label)));
  }
  return { from: typed.from, options, validFor: NAME };
}

export const hoverDocs = hoverTooltip(({ state }, position, side) => {
  const word = state.wordAt(position);
  if (!word || !isInCode(state, position, side)) return null;
  const name = state.sliceDoc(word.from, word.to);
  const members = membersFor(receiverBefore(state, word.from)).filter((m) => m.name === name);
  if (members.length === 0) return null;
  return { pos: word.from, end: word.to, above: true, create: () => ({ dom: describe(members) }) };
});
