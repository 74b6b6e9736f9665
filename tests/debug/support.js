import { record } from "steep-lang/debug";

export const tea = (source, options) => record(source, { language: "tea", ...options });
export const ghost = (source, options) => record(source, { language: "ghost", ...options });

/** A frame's variables, as name to text. */
export const textsOf = ({ variables }) =>
  Object.fromEntries(variables.map(({ name, value }) => [name, value.text]));

/** The moment before the statement on a line, the `n`th time that it runs. */
export const onLine = async (recording, line, n = 0) =>
  recording.at(await recording.nth({ line, kind: "statement" }, n));

export async function lastOperation(recording, options) {
  const index = await recording.previous(recording.length, { kind: "operation" });
  return (await recording.at(index, options)).operation;
}

export async function allMoments(recording) {
  const moments = [];
  for (let index = 0; index < recording.length; index++) moments.push(await recording.at(index));
  return moments;
}
