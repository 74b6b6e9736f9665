// What both entry points export beside their two functions.
export { type ErrorKind, type Frame, type Span, SteepError, type SteepErrorJSON } from "./error.ts";
export { type SteepFunction, SteepRef } from "./ref.ts";
export type * from "./services-types.ts";
export type * from "./types.ts";
