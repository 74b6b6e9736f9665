// Operations on `text`, of `n` characters. See program.js.

export const STRING_OPERATIONS = {
  "index each": {
    tea: `var k = 0; for i in 0..text.len { k += text[i] == "e" ? 1 : 0 } return k`,
    gs: `k = 0; for (i in 0..text.length() - 1) { k += text.charAt(i) == "e" ? 1 : 0 } return k`,
    lua: `local k, sub = 0, string.sub for i = 1, #text do if sub(text, i, i) == "e" then k = k + 1 end end return k`,
    js: `let k = 0; for (let i = 0; i < text.length; i++) if (text[i] === "e") k++; return k;`,
  },
  "byte each": {
    tea: "var k = 0; for i in 0..text.len { k += text.byte(i) } return k",
    lua: "local k, byte = 0, string.byte for i = 1, #text do k = k + byte(text, i) end return k",
    js: "let k = 0; for (let i = 0; i < text.length; i++) k += text.charCodeAt(i); return k;",
  },
  iter: {
    tea: "var k = 0; for c in text.iter() { k += 1 } return k",
    lua: `local k = 0 for _ in string.gmatch(text, ".") do k = k + 1 end return k`,
    js: "let k = 0; for (const c of text) k++; return k;",
  },
  // A tenth of the size: Lua copies the whole string at every step.
  "build with +": {
    tea: `var s = ""; for i in 0..n / 10 { s += "x" } return s.len`,
    gs: `s = ""; for (i in 1..n / 10) { s += "x" } return s.length()`,
    lua: `local s = "" for _ = 1, n / 10 do s = s .. "x" end return #s`,
    js: `let s = ""; for (let i = 0; i < n / 10; i++) s += "x"; return s.length;`,
  },
  slice: {
    tea: "text[1:-1].len",
    gs: "text.slice(1, n - 1).length()",
    lua: "#text:sub(2, -2)",
    js: "text.slice(1, -1).length",
  },
  "upper, lower": {
    tea: "text.upper().lower().len",
    gs: "text.toUpperCase().toLowerCase().length()",
    lua: "#text:upper():lower()",
    js: "text.toUpperCase().toLowerCase().length",
  },
  reverse: {
    tea: "text.reverse().len",
    gs: "text.reverse().length()",
    lua: "#text:reverse()",
    js: `text.split("").reverse().join("").length`,
  },
  contains: {
    tea: `text.contains("end")`,
    gs: `text.contains("end")`,
    lua: `text:find("end", 1, true) ~= nil`,
    js: `text.includes("end")`,
  },
  index: {
    tea: `text.find("end")`,
    gs: `text.indexOf("end")`,
    lua: `text:find("end", 1, true) - 1`,
    js: `text.indexOf("end")`,
  },
  lastIndexOf: {
    gs: `text.lastIndexOf("pot")`,
    lua: `(text:match("^.*()pot") or 0) - 1`,
    js: `text.lastIndexOf("pot")`,
  },
  "starts, ends": {
    tea: `text.startswith("pot") or text.endswith("end ")`,
    gs: `text.startsWith("pot") or text.endsWith("end ")`,
    lua: `text:sub(1, 3) == "pot" or text:sub(-4) == "end "`,
    js: `text.startsWith("pot") || text.endsWith("end ")`,
  },
  count: {
    tea: `text.count("tea")`,
    lua: `local k = 0 for _ in text:gmatch("tea") do k = k + 1 end return k`,
    js: `let k = 0, at = 0; while ((at = text.indexOf("tea", at) + 1)) k++; return k;`,
  },
  replace: {
    tea: `text.replace("tea", "leaf").len`,
    gs: `text.replace("tea", "leaf").length()`,
    lua: `#text:gsub("tea", "leaf")`,
    js: `text.replaceAll("tea", "leaf").length`,
  },
  split: {
    tea: `text.split(" ")[1]`,
    gs: `text.split(" ")[1]`,
    lua: `local ys, k = {}, 0 for word in text:gmatch("[^ ]+") do k = k + 1 ys[k] = word end return ys[2]`,
    js: `text.split(" ")[1]`,
  },
  repeat: {
    tea: "text.repeat(3).len",
    gs: "text.repeat(3).length()",
    lua: "#text:rep(3)",
    js: "text.repeat(3).length",
  },
  trim: {
    tea: "text.strip().len + text.leftstrip().len + text.rightstrip().len",
    gs: "text.trim().length() + text.trimStart().length() + text.trimEnd().length()",
    lua: `#text:match("^%s*(.*%S)") + #text:sub((text:find("%S"))) + #text:match("^.*%S")`,
    js: "text.trim().length + text.trimStart().length + text.trimEnd().length",
  },
  pad: {
    gs: "text.padStart(2 * n).padEnd(3 * n).length()",
    lua: `#(string.rep(" ", n) .. text .. string.rep(" ", n))`,
    js: "text.padStart(2 * n).padEnd(3 * n).length",
  },
  format: {
    tea: `"%s %d %.2f".format(text, n, 0.25).len`,
    gs: `"%s %d %.2f".format(text, n, 0.25).length()`,
    lua: `#string.format("%s %d %.2f", text, n, 0.25)`,
    js: `(text + " " + n + " " + (0.25).toFixed(2)).length`,
  },
  matches: {
    gs: `text.matches("e[m-p]d")`,
    lua: `text:find("e[m-p]d") ~= nil`,
    js: "/e[m-p]d/.test(text)",
  },
  "find pattern": {
    gs: `text.find("e[m-p]+d")`,
    lua: `text:match("e[m-p]+d")`,
    js: "text.match(/e[m-p]+d/)[0]",
  },
  findAll: {
    gs: `text.findAll("[a-z]+").length()`,
    lua: `local ys, k = {}, 0 for word in text:gmatch("[a-z]+") do k = k + 1 ys[k] = word end return k`,
    js: "text.match(/[a-z]+/g).length",
  },
};
