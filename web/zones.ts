// Time zone rules, from `Intl`.

export interface ZoneState {
  /** Seconds east of UTC. */
  offset: number;
  isSummer: boolean;
  abbreviation: string;
}

/** The ends of `Date`, with room to look either side. */
const FURTHEST = 8.6e15;

/** By name in lower case, as `Intl` reads it, so that there is a bounded number of them. */
const formats = new Map<string | undefined, Record<"offset" | "name", Intl.DateTimeFormat>>();

function formatsOf(timeZone: string | undefined) {
  const format = (timeZoneName: "longOffset" | "short") =>
    new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName });
  const known = formats.get(timeZone) ?? { offset: format("longOffset"), name: format("short") };
  formats.set(timeZone, known);
  return known;
}

function zoneName(format: Intl.DateTimeFormat, time: number): string {
  return format.format(time).split(", ")[1];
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
    const format = formatsOf(zone?.toLowerCase());
    const offset = offsetAt(format.offset, time);
    // Intl does not say which time is summer's. It is the later of January's and July's.
    const year = new Date(time).getUTCFullYear();
    const seasons = [0, 6].map((month) => offsetAt(format.offset, Date.UTC(year, month)));
    const isSummer = offset > Math.min(...seasons);
    return { offset, isSummer, abbreviation: zoneName(format.name, time) };
  } catch {
    return undefined;
  }
}
