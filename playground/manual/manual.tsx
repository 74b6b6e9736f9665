// What a page of the manual adds to its static text: the search, and the choice of colours.

import { render } from "preact";
import { toggleTheme } from "../state/theme.ts";
import { IconButton } from "../ui/Icon.tsx";
import { SearchBox } from "./SearchBox.tsx";

render(
  <>
    <SearchBox />
    <IconButton icon="theme" label="Switch between light and dark" onClick={toggleTheme} />
  </>,
  document.querySelector(".manual-tools") as HTMLElement,
);

// On a narrow screen the list of pages comes before the text, so there it starts folded.
const contents = document.querySelector("nav details") as HTMLDetailsElement;
const narrow = matchMedia("(width < 800px)");
narrow.onchange = () => {
  contents.open = !narrow.matches;
};
contents.open = !narrow.matches;
