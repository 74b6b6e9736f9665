// Share links: `#v1.` and then JSON, compressed with zlib, in base64url.
// zlib ends in a checksum, so a link that lost its tail is noticed rather than half opened.

import { count } from "../format.ts";
import type { Grain, Site } from "../run/views.ts";
import { asScript, MAX_SCRIPT_BYTES, type Script } from "../script.ts";

const VERSION = "1";
const MAX_LINK_LENGTH = 100_000;
/** What follows the payload is not part of it, such as the full stop of a sentence. */
const LINK = /^#v(\d*)\.?([\w-]*)/;

const TOO_LARGE = `a link holds at most ${count(MAX_LINK_LENGTH, "character")}, which unpack to at most ${count(MAX_SCRIPT_BYTES, "byte")}`;

export interface Shared {
  script: Script;
  /** The chosen moment, and how it is seen. */
  site?: Site;
  grain?: Grain;
  isAsOf?: boolean;
  /** Links from release 0.1 name a list operation instead, counting them as they start. */
  step?: number;
}

/** Its message is for the user. */
export class LinkError extends Error {}

export function isLink(fragment: string): boolean {
  return LINK.test(fragment);
}

export async function encodeLink({ script, ...moment }: Shared): Promise<string> {
  const { name, language, source, stdin } = script;
  const json = new Blob([JSON.stringify({ name, language, source, stdin, ...moment })]);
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
  let data: Partial<Record<keyof Shared, unknown>>;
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
  const grain = data.grain === "statements" ? data.grain : undefined;
  return { script, step, site: asSite(data.site), grain, isAsOf: data.isAsOf === true };
}

function asSite(data: unknown): Site | undefined {
  const { kind, start, end, pass, file } = Object(data);
  const isValid = typeof kind === "string" && [start, end, pass].every(Number.isInteger);
  return isValid ? ({ kind, start, end, pass, file } as Site) : undefined;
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
