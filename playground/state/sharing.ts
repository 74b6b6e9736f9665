// What a link to the open script holds.

import type { Shared } from "../keep/links.ts";
import { isCurrent, lastRun } from "./runs.ts";
import { outlook, siteIn, view } from "./timeline.ts";
import { opening, script } from "./workspace.ts";

export function toShare(): Shared {
  const shared = { script: script.value };
  if (!lastRun.value || !view.value) {
    return isCurrent(opening.value) ? { ...opening.value, ...shared } : shared;
  }
  const shown = { site: view.value.site, source: lastRun.value.script.source };
  const { grain, isAsOf } = outlook.value;
  return { ...shared, site: siteIn(script.value.source, shown), grain, isAsOf };
}
