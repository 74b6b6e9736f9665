import { LIMITS, type Problem } from "../run/protocol.ts";

const MEBIBYTE = 1 << 20;

/** The limits are the playground's own, so it is the one to name them. */
const ENDINGS: Partial<Record<Problem["kind"], string>> = {
  timeout: `Stopped at the time limit of ${LIMITS.timeMs / 1000} seconds`,
  memory: `Stopped at the memory limit of ${LIMITS.memoryBytes / MEBIBYTE} MiB`,
  output: `Stopped at the output limit of ${LIMITS.outputBytes / MEBIBYTE} MiB`,
  abort: "Stopped",
};

export function explain({ kind, message }: Problem): string {
  return ENDINGS[kind] ?? (message.trim() || "An error with no message");
}
