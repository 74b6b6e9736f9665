// A block of Tea or Ghost in the manual: coloured as the editor would, with a link that runs it.

import { ensureSyntaxTree, highlightingFor } from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { highlightCode } from "@lezer/highlight";
import { steepSyntax } from "steep-lang/codemirror";
import { highlighting } from "../editor/syntax.ts";
import { escapeHtml } from "../html.ts";
import { encodeLink } from "../keep/links.ts";
import { LANGUAGES, type Script } from "../script.ts";

function highlight({ source, language }: Script): string {
  const state = EditorState.create({
    doc: source,
    extensions: [steepSyntax(language), highlighting],
  });
  const tree = ensureSyntaxTree(state, source.length, Infinity);
  if (!tree) return escapeHtml(source);
  let html = "";
  highlightCode(
    source,
    tree,
    { style: (tags) => highlightingFor(state, tags) },
    (text, classes) => {
      html += classes ? `<span class="${classes}">${escapeHtml(text)}</span>` : escapeHtml(text);
    },
    () => {
      html += "\n";
    },
  );
  return html;
}

export async function renderExample(script: Script): Promise<string> {
  const link = await encodeLink({ script: { ...script, source: `${script.source}\n` } });
  return `<figure class="example">
<figcaption>${LANGUAGES[script.language].title} <a href="../${link}">Run in the playground</a></figcaption>
<pre tabindex="0"><code>${highlight(script)}</code></pre>
</figure>\n`;
}
