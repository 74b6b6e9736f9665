// Completion, hover and diagnostics, each of which only shows what the engine says.
import type { CompletionSource } from "@codemirror/autocomplete";
import { linter } from "@codemirror/lint";
import { EditorView, hoverTooltip } from "@codemirror/view";
import type { Completion, EditorOptions, EditorServices } from "../services-types.ts";

const WORD = /[\p{L}\d_]*/u;
const WHOLE_WORD = /^[\p{L}\d_]*$/u;
const LINT_DELAY_MS = 250;

const theme = EditorView.baseTheme({
  ".member-doc": { display: "grid", gap: "3px", maxWidth: "400px", padding: "8px 12px" },
  ".member-doc p": { margin: 0 },
  ".cm-completionInfo .member-doc": { padding: 0 },
  ".cm-diagnosticText": { whiteSpace: "pre-wrap" },
});

function heading({ owner, member, name, kind, signature, type }: Completion): string {
  if (!signature) return `${kind} ${name}${type ? `: ${type}` : ""}`;
  return `${owner ? `${owner}.` : ""}${member ?? name}${signature.startsWith("(") ? "" : " "}${signature}`;
}

function drawDoc(name: Completion, address?: string): HTMLElement {
  const box = document.createElement("div");
  box.className = "member-doc";
  box.appendChild(document.createElement("code")).textContent = heading(name);
  if (name.doc) box.appendChild(document.createElement("p")).textContent = name.doc;
  if (!address) return box;
  const link = { href: address, target: "_blank", textContent: "Manual" };
  box.appendChild(Object.assign(document.createElement("a"), link));
  return box;
}

export function completion(services: EditorServices): CompletionSource {
  return async (context) => {
    const { state, pos, explicit } = context;
    const from = context.matchBefore(WORD)?.from ?? pos;
    const followsDot = /(?<!\.)\.$/.test(state.sliceDoc(Math.max(0, from - 2), from));
    if (from === pos && !followsDot && !explicit) return null;
    const names = await services.complete(state.doc.toString(), pos);
    const options = names.map((name) => ({
      label: name.name,
      type: name.kind === "module" ? "namespace" : name.kind,
      detail: name.owner ?? name.type,
      boost: name.owner === "List" ? 1 : 0,
      info: name.signature ? () => drawDoc(name) : undefined,
    }));
    return options.length > 0 ? { from, options, validFor: WHOLE_WORD } : null;
  };
}

export function hover(services: EditorServices, { link }: EditorOptions) {
  const tooltip = hoverTooltip(async ({ state }, position) => {
    const found = await services.describe(state.doc.toString(), position);
    // That a variable is a variable is not worth covering the code for.
    if (!found || !(found.signature || found.type || found.doc)) return null;
    const create = () => ({ dom: drawDoc(found, link?.(found)) });
    return { pos: found.start, end: found.end, above: true, create };
  });
  return [tooltip, theme];
}

export function diagnostics(services: EditorServices) {
  return linter(
    async ({ state }) =>
      (await services.lint(state.doc.toString())).map(
        ({ start, end, severity, message, hint }) => ({
          from: start,
          to: end,
          severity,
          message: hint ? `${message}\n${hint}` : message,
        }),
      ),
    { delay: LINT_DELAY_MS },
  );
}
