// Runs each case that it is sent on a fresh instance, with the case's folder as its files.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { parentPort } from "node:worker_threads";
import { run, SteepError } from "steep-lang";

function readFolder(folder) {
  const files = readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isFile())
    .map((name) => [name, readFileSync(join(folder, name))]);
  return Object.fromEntries(files);
}

async function runCase({ path, language }) {
  try {
    const { stdout, stderr } = await run(readFileSync(path, "utf8"), {
      language,
      file: basename(path),
      grant: { files: readFolder(dirname(path)) },
      limits: { timeMs: Infinity },
    });
    return { ending: "success", stdout, stderr };
  } catch (error) {
    if (!(error instanceof SteepError)) throw error;
    const ending = error.kind === "exit" && error.exitCode === 0 ? "success" : "error";
    return { ending, stdout: error.stdout ?? "", stderr: error.report };
  }
}

parentPort.on("message", async (testCase) => parentPort.postMessage(await runCase(testCase)));
