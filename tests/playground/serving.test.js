import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { get } from "node:http";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { serveSite } from "../../playground/server.js";

const SERVE = fileURLToPath(new URL("../../playground/serve.js", import.meta.url));

test("serve.js prints the site's address, on another port if its own is taken", async (t) => {
  const { server } = await serveSite();
  t.after(() => server.close());
  const taken = server.address().port;
  const child = spawn(process.execPath, [SERVE], { env: { ...process.env, PORT: taken } });
  t.after(() => child.kill());

  const [line] = await once(child.stdout, "data");
  const url = new URL(/http:\S+/.exec(line)[0]);
  assert.notEqual(Number(url.port), taken);
  assert.match(await (await fetch(url)).text(), /<title>Steep playground/);

  // `fetch` would tidy the path before sending it.
  const [outside] = await once(get(url, { path: "/../package.json" }), "response");
  outside.resume();
  assert.equal(outside.statusCode, 404);
});
