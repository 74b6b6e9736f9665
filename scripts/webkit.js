// WebKitGTK for the checks in .ci/run, driven by the W3C WebDriver protocol. It has no headless
// mode, so it gets a display of its own from Xvfb.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { findProgram, stop } from "./commands.js";

const START_MS = 30_000;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/**
 * @param {string} url
 * @param {string} method
 * @param {object} [body]
 */
async function request(url, method, body) {
  const response = await fetch(url, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${method} ${url}: ${value.error}: ${value.message}`);
  return value;
}

/** @param {string} driver Its address, where it says nothing to show that it has begun to listen. */
async function openSession(driver) {
  const deadline = Date.now() + START_MS;
  while (!(await request(`${driver}/status`, "GET").catch(() => false))) {
    if (Date.now() > deadline) throw new Error("WebKitWebDriver did not start");
    await sleep(50);
  }
  const { sessionId } = await request(`${driver}/session`, "POST", { capabilities: {} });
  return `${driver}/session/${sessionId}`;
}

/** Gives one window. `send` posts a command of https://www.w3.org/TR/webdriver2/, such as "url". */
export async function launchWebKit() {
  if (!findProgram("WebKitWebDriver") || !findProgram("Xvfb")) {
    stop("WebKitWebDriver and Xvfb must be on PATH; Debian's are in webkit2gtk-driver and xvfb");
  }
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x900x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [display] = await once(screen.stdout, "data");
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], {
    env: { ...process.env, DISPLAY: `:${Number(display)}` },
    stdio: "ignore",
  });
  function end() {
    driver.kill();
    screen.kill();
  }

  const session = await openSession(`http://127.0.0.1:${port}`).catch((error) => {
    end();
    throw error;
  });
  return {
    /** @type {(command: string, parameters?: object) => Promise<any>} */
    send: (command, parameters = {}) => request(`${session}/${command}`, "POST", parameters),
    close: () => request(session, "DELETE").finally(end),
  };
}
