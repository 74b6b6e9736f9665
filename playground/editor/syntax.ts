// The classes that the page's styles colour, for each kind of token.

import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

export const highlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.keyword, class: "code-keyword" },
    { tag: [tags.number, tags.atom], class: "code-number" },
    { tag: tags.string, class: "code-string" },
    { tag: tags.comment, class: "code-comment" },
    { tag: [tags.propertyName, tags.function(tags.variableName)], class: "code-member" },
  ]),
);
