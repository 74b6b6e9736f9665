// Share links: `#v1.` and then JSON, compressed with zlib, in base64url.
// zlib ends in a checksum, so a link that lost its tail is noticed rather than half opened.

import { count } from "../format.ts";
import { asScript, MAX_SCRIPT_BYTES, type Script } from "../script.ts";

const VERSION = "1";
const MAX_LINK_LENGTH = 100_000;
/** What follows the payload is not part of it, such as the full stop of a sentence. */
const LINK = /^#v(\d*)\.?([\w-]*)/;

const TOO_LARGE = `a link holds at most ${count(MAX_LINK_LENGTH, "character")}, which unpack to at most ${count(MAX_SCRIPT_BYTES, "byte")}`;

/** An operation by its place in the script, and which of its runs is meant, from 0. */
export interface Site {
  op: string;
  start: number;
  end: number;
  pass: number;
}

export interface Shared {
  script: Script;
  /** The index of the chosen step. */
  step?: number;
  /** Names the step instead, where its index was not known. */
  site?: Site;
}

/** Its message is for the user. */
export class LinkError extends Error {}

export function isLink(fragment: string): boolean {
  return LINK.test(fragment);
}

export async function encodeLink({ script, step, site }: Shared): Promise<string> {
  const { name, language, source, stdin } = script;
  const json = new Blob([JSON.stringify({ name, language, source, stdin, step, site })]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const payload = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const fragment = `#v${VERSION}.${payload}`;
  if (json.size > MAX_SCRIPT_BYTES || fragment.length > MAX_LINK_LENGTH) {
    throw new LinkError(`This script is too large to share: ${TOO_LARGE}. Download it instead.`);
  }
  return fragment;
}

export async function decodeLink(fragment: string): Promise<Shared> {
  const [, version, payload] = LINK.exec(fragment) ?? [];
  if (version && version !== VERSION) {
    throw new LinkError(`This link has format version ${version}, and this page reads ${VERSION}.`);
  }
  const tooLarge = new LinkError(`This link is too large to open: ${TOO_LARGE}.`);
  const damaged = new LinkError("This link is cut off or damaged. Ask for the whole link again.");
  if (fragment.length > MAX_LINK_LENGTH) throw tooLarge;

  let json: string | undefined;
  let data: { step?: unknown; site?: unknown };
  try {
    json = await unpack(payload);
    data = JSON.parse(json ?? "{}");
  } catch {
    throw damaged;
  }
  if (json === undefined) throw tooLarge;
  const script = asScript(data);
  if (!script) throw damaged;
  const step = Number.isInteger(data.step) ? Number(data.step) : undefined;
  return { script, step, site: asSite(data.site) };
}

function asSite(data: unknown): Site | undefined {
  const { op, start, end, pass } = Object(data);
  const isValid = typeof op === "string" && [start, end, pass].every(Number.isInteger);
  return isValid ? { op, start, end, pass } : undefined;
}

/** Gives up, with `undefined`, as soon as the text passes the size limit. */
async function unpack(payload: string): Promise<string | undefined> {
  const binary = atob(payload.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  const reader = packed.stream().pipeThrough(new DecompressionStream("deflate")).getReader();
  const chunks: BlobPart[] = [];
  for (let size = 0; size <= MAX_SCRIPT_BYTES; ) {
    const { value } = await reader.read();
    if (!value) return new Blob(chunks).text();
    chunks.push(value);
    size += value.length;
  }
  await reader.cancel();
  return undefined;
}
