// The tree of calls. A call is a stretch of moments that ends with a return at its own depth, or
// with an error that takes the run further out.
import type { Call, CallsOptions } from "../debug-types.ts";
import { Look } from "../generated/engine.ts";
import type { PreviewWindow, Replay } from "./replay.ts";
import { kindOf, type Test, type Trail } from "./trail.ts";

const FEW_ITEMS: PreviewWindow = [0, 20, 20];

const endsCall =
  (callDepth: number): Test =>
  (stand, depth) =>
    depth < callDepth || (depth === callDepth && kindOf(stand) === "return");

/** The last moment of the call at `depth` that is in progress at `index`. */
export function endOfCall(trail: Trail, index: number, depth: number): number {
  const end = trail.find(index, 1, endsCall(depth));
  return end === undefined ? trail.length - 1 : end - +(trail.at(end).depth < depth);
}

export function startOfCall(trail: Trail, index: number, depth: number): number {
  return (trail.find(index - 1, -1, endsCall(depth)) ?? -1) + 1;
}

function outline(trail: Trail, start: number, depth: number): Call {
  const end = endOfCall(trail, start, depth);
  const hasCalls = trail.findDeeper(start, depth, end) !== undefined;
  return { name: "", depth, start, end, args: [], hasCalls };
}

function fillIn(replay: Replay, trail: Trail, calls: Call[]): void {
  const visits = calls.flatMap((call) => {
    // The default of a parameter may make a call before the first statement.
    const entry = Math.min(
      trail.find(call.start, 1, (_, depth) => depth <= call.depth) ?? Infinity,
      call.end,
    );
    const last = trail.at(call.end);
    const returns = last.depth === call.depth && kindOf(last.stand) === "return";
    const lookAtEntry = () => Object.assign(call, replay.look(Look.Call, FEW_ITEMS));
    const lookAtEnd = () => Object.assign(call, { result: replay.look(Look.Value, FEW_ITEMS) });
    return [
      { moment: entry, look: lookAtEntry },
      ...(returns ? [{ moment: call.end, look: lookAtEnd }] : []),
    ];
  });
  replay.tour(visits);
}

export function callAt(replay: Replay, trail: Trail, index: number, depth: number): Call {
  const call = outline(trail, startOfCall(trail, index, depth), depth);
  fillIn(replay, trail, [call]);
  return call;
}

export function listCalls(
  replay: Replay,
  trail: Trail,
  { parent, from, count }: Required<CallsOptions>,
) {
  const calls: Call[] = [];
  let next = trail.findDeeper(Math.max(from, parent.start), parent.depth, parent.end);
  // `from` may be in the middle of a call.
  if (next !== undefined) next = startOfCall(trail, next, parent.depth + 1);
  while (next !== undefined && calls.length < count) {
    const call = outline(trail, next, parent.depth + 1);
    calls.push(call);
    next = trail.findDeeper(call.end + 1, parent.depth, parent.end);
  }
  fillIn(replay, trail, calls);
  return { calls, next };
}
