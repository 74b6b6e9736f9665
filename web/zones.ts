// Time zone rules, from `Intl`.

export interface ZoneState {
  /** Seconds east of UTC. */
  offset: number;
  isSummer: boolean;
  /** Only for the local zone, since no script can ask for that of another. */
  abbreviation: string;
}

/** The ends of `Date`, with room to look either side. */
const FURTHEST = 8.6e15;

/** By name in lower case, as `Intl` reads it, so that there is a bounded number of them. */
const formats = new Map<string | undefined, Intl.DateTimeFormat>();

function formatOf(timeZone: string | undefined) {
  const known =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  formats.set(timeZone, known);
  return known;
}

/** Each knows only the abbreviations that are used in its own part of the world. */
const LOCALES = ["en-US", "en-GB", "en-AU", "en-IN", "en-ZA", "en-CA", "en-HK", "ja", "id"];

/** One that has letters for the local zone all year, or null if there is none. */
let localNames: Intl.DateTimeFormat | null | undefined;

function findLocalNames(): Intl.DateTimeFormat | null {
  for (const locale of LOCALES) {
    const format = new Intl.DateTimeFormat(locale, { timeZoneName: "short" });
    if (seasonsOf(Date.now()).every((time) => !/\d/.test(zoneName(format, time)))) return format;
  }
  return null;
}

/** Failing letters, it is the offset as zone files write it, such as "+04" or "-0330". */
function localAbbreviation(time: number): string {
  if (localNames === undefined) localNames = findLocalNames();
  const name = localNames && zoneName(localNames, time);
  if (name && !/\d/.test(name)) return name;
  return zoneName(formatOf(undefined), time).replace(/GMT|:00$|:/g, "") || "GMT";
}

/** The first days of January and July. */
function seasonsOf(time: number): number[] {
  return [0, 6].map((month) => Date.UTC(new Date(time).getUTCFullYear(), month));
}

function zoneName(format: Intl.DateTimeFormat, time: number): string {
  return format.format(time).replace(/.*\s/, "");
}

/** The text is "GMT" or, say, "GMT-03:30" or "GMT+00:19:32". */
function offsetAt(format: Intl.DateTimeFormat, time: number): number {
  const text = zoneName(format, time);
  const [hours, minutes = 0, seconds = 0] = text.slice(4).split(":").map(Number);
  return (text[3] === "+" ? 1 : -1) * (hours * 3600 + minutes * 60 + seconds);
}

/** For an IANA zone, or the local one. Undefined if there is no such zone. */
export function zoneState(zone: string | undefined, unixSeconds: number): ZoneState | undefined {
  // Newer engines take an offset for a name, which zone files do not.
  if (zone && /^[+-]/.test(zone)) return undefined;
  const time = Math.max(-FURTHEST, Math.min(FURTHEST, unixSeconds * 1000));
  try {
    const format = formatOf(zone?.toLowerCase());
    const offset = offsetAt(format, time);
    // Intl does not say which time is summer's. It is the later of January's and July's.
    const seasons = seasonsOf(time).map((start) => offsetAt(format, start));
    const isSummer = offset > Math.min(...seasons);
    return { offset, isSummer, abbreviation: zone ? "" : localAbbreviation(time) };
  } catch {
    return undefined;
  }
}
