// The programs of other suites that spend their time on text and maps.
import { onPlatforms, readPrograms } from "../harness/programs.js";

export const onDemand = true;

const CHOSEN = {
  general: ["strings", "maps"],
  features: [
    "templates",
    "template_append",
    "joining",
    "splitting",
    "number_text",
    "string_keys",
    "map_walking",
    "map_deleting",
  ],
};

export default function (options) {
  const programs = Object.entries(CHOSEN).flatMap(([suite, names]) =>
    readPrograms(suite).filter(({ name }) => names.includes(name)),
  );
  return onPlatforms("Text and maps", programs, options);
}
