// Find and replace. It is loaded when the editor first has the focus, to keep the first load small.

import { search, searchKeymap } from "@codemirror/search";
import { keymap } from "@codemirror/view";

export const findAndReplace = [search({ top: true }), keymap.of(searchKeymap)];
