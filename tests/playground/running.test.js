import assert from "node:assert/strict";
import { expect, fragmentOf, isolatedScenario, SITE_URL, scenario } from "./harness.js";

scenario("with Live off, a script is only checked until Ctrl-Enter", async (tab) => {
  await tab.open("print(1)");
  await tab.turnLiveOff();
  await tab.replaceText("print(2");
  await expect(tab.problem).toContainText("Line 1");
  await tab.replaceText("print(2)");
  await expect(tab.problem).toBeHidden();
  await expect(tab.output).toHaveText("1");

  await tab.editor.press("ControlOrMeta+Enter");
  await expect(tab.output).toHaveText("2");
  await expect(tab.page.locator(".cm-line")).toHaveCount(1);
  await tab.page.reload();
  await expect(tab.inspector).toContainText("Run the script");
});

scenario("an endless loop from a link can be typed over, and stopped", async (tab) => {
  await tab.page.goto(SITE_URL + fragmentOf({ source: "while true {}" }));
  await tab.replaceText("print(7)");
  await expect(tab.output).toHaveText("7");

  // Pressed from inside the page, so that no load on the machine can let the time limit come first.
  await tab.page.evaluate(() => {
    const stop = document.querySelector("button.stop");
    new MutationObserver(() => stop.click()).observe(stop, { attributes: true });
  });
  await tab.replaceText("while true {}");
  await expect(tab.problem).toHaveText(/Stopped\s*$/);
  await tab.settled();
});

scenario("a long run shows its output as it comes, in place of the last run's", async (tab) => {
  await tab.open('print("old")\nerror("wrong")');
  await expect(tab.problem).toContainText("wrong");
  // Watched from inside the page, so that no load on the machine can hide the moment.
  const glimpse = tab.output.evaluate(
    (box) =>
      new Promise((resolve) => {
        new MutationObserver(() => {
          if (!box.textContent.includes("99")) return;
          resolve({
            lines: box.textContent.trim().split("\n").length,
            isAtEnd: box.scrollHeight - box.scrollTop - box.clientHeight < 2,
            time: document.querySelector(".run-time").textContent,
            problems: document.querySelectorAll(".console .problem").length,
          });
        }).observe(box, { subtree: true, childList: true, characterData: true });
      }),
  );
  await tab.replaceText("for i in 0..100 { print(i) }\nwhile true {}");
  assert.deepEqual(await glimpse, { lines: 100, isAtEnd: true, time: "Running…", problems: 0 });

  await tab.replaceText('import time\nprint("a")\ntime.sleep(0.4)\nprint("b")');
  await expect(tab.output).toHaveText("a b");
  await tab.settled();
  await expect(tab.output).toHaveText("a b");
});

isolatedScenario("a worker that does not answer Stop is replaced", {}, async (tab) => {
  const hang = `addEventListener("message", ({ data }) => { while (data.args[0]?.source === "stuck"); });`;
  await tab.page.context().route("**/worker-*.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: hang + (await response.text()) });
  });
  await tab.open("print(1)");
  await tab.replaceText("stuck");
  await tab.button("Stop").click();
  await expect(tab.problem).toHaveText("Stopped");
  await tab.replaceText("print(2)");
  await expect(tab.output).toHaveText("2");
});

scenario("an endless loop ends at the time limit, on its line", async (tab) => {
  await tab.open("var xs = [1]\nwhile true { xs[0] += 1 }");
  await expect(tab.problem).toHaveText("Line 2 Stopped at the time limit of 5 seconds");
  await expect(tab.inspector).toContainText(/The recording ends after [\d,]+ moments, at line 2/);
});

scenario("endless printing and endless growth end at their limits", async (tab) => {
  await tab.open('print("first")\nwhile true { print("and again ".repeat(20)) }');
  await expect(tab.problem).toHaveText("Line 2 Stopped at the output limit of 1 MiB");
  await expect(tab.output).toContainText(/^first.*characters not shown/s);
  assert.ok((await tab.output.textContent()).length < 50_000);

  await tab.open('var xs = "x".repeat(1000).repeat(260000)\nwhile true { xs = {inner: xs} }');
  await expect(tab.problem).toHaveText("Line 2 Stopped at the memory limit of 256 MiB");
  await tab.showTab("Variables");
  await expect(tab.inspector).toContainText(/xs \{inner: /);
});

scenario("a script reads the input box", async (tab) => {
  await tab.open("console.log(console.read(), console.read())", { language: "ghost" });
  await expect(tab.output).toHaveText("null null");
  await tab.input.fill("茶\nleaf");
  await expect(tab.output.locator("pre")).toHaveJSProperty("textContent", "茶\nleaf\n茶 leaf");
});

scenario("a final value with no JavaScript form, or an exit, is no failure", async (tab) => {
  await tab.open("var xs = [print]\nxs.add(xs)");
  await expect(tab.steps).toHaveCount(2);
  await expect(tab.problem).toBeHidden();
  await tab.open("var promise = {then: print}\npromise");
  await expect(tab.problem).toBeHidden();
  await tab.replaceText("import sys\nsys.exit(3)");
  await expect(tab.problem).toContainText("Exited with status 3");
});

scenario("markup in a script, its name, its output and its errors stays text", async (tab) => {
  const markup = "<img src=x onerror=alert(1)>";
  await tab.open(`var xs = ["${markup}"]\nprint(xs[0])\nerror(xs[0])`, { name: markup });
  await expect(tab.output).toHaveText(markup);
  await expect(tab.problem).toContainText(markup);
  await expect(tab.step).toContainText(markup);
  await expect(tab.page.locator("main img")).toHaveCount(0);
});

for (const file of ["steep-*.wasm", "worker-*.js"]) {
  isolatedScenario(
    `Run tries again after ${file} failed to download`,
    {},
    async (tab, _, faults) => {
      const context = tab.page.context();
      await context.route(`**/${file}`, (route) => route.abort());
      await tab.open("print(1)");
      await expect(tab.problem).toContainText("could not be downloaded");
      await tab.button("Run").click();
      await tab.settled();
      await expect(tab.problem).toContainText("could not be downloaded");

      await context.unrouteAll();
      faults.length = 0;
      await tab.button("Run").click();
      await expect(tab.output).toHaveText("1");
      await expect(tab.problem).toBeHidden();
    },
  );
}
