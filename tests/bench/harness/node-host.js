// One timed run: the request comes on standard input and the result goes to standard output.
import { json } from "node:stream/consumers";
import { timeProgram } from "./embedded.js";

function cpuMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

const { name, source, cpu, warm } = await json(process.stdin);
console.log(JSON.stringify(await timeProgram(name, source, warm, cpu ? cpuMs : undefined)));
