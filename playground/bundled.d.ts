// What build.js supplies to the bundles.

declare const WORKER_FILE: string;
declare const WASM_FILE: string;
declare const EXAMPLE_FILES: { file: string; text: string }[];
declare const LIST_MEMBERS: Record<
  "tea" | "ghost",
  { owner: string; name: string; doc: string; counterpart?: string }[]
>;
