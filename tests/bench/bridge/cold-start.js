// In a new process: the time from importing the named engine to its first result.
import { ENGINES } from "./engines.js";

const { load } = ENGINES.find(({ name }) => name === process.argv[2]);
const start = performance.now();
const answer = await (await load()).run("1 + 2");
console.log(JSON.stringify({ ms: performance.now() - start, answer }));
