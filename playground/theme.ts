// A script of its own, which the page waits for, so that its first paint has the chosen colours.

import { startTheme } from "./state/theme.ts";

startTheme();
