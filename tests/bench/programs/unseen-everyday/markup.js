// Turns lightly marked text into HTML.
function inline(line) {
  let text = "";
  let bold = false;
  for (let i = 0; i < line.length; i++) {
    const letter = line.charAt(i);
    if (letter === "*") {
      text += bold ? "</b>" : "<b>";
      bold = !bold;
    } else if (letter === "&") {
      text += "&amp;";
    } else {
      text += letter;
    }
  }
  return text;
}

function blockOf(line) {
  if (line.startsWith("# ")) return { tag: "h1", content: line.substring(2) };
  if (line.startsWith("- ")) return { tag: "li", content: line.substring(2) };
  return { tag: "p", content: line };
}

function render(source) {
  const parts = [];
  let inList = false;
  for (const block of source.split("\n").map(blockOf)) {
    const isItem = block.tag === "li";
    if (isItem !== inList) parts.push(isItem ? "<ul>" : "</ul>");
    inList = isItem;
    parts.push(`<${block.tag}>${inline(block.content)}</${block.tag}>`);
  }
  return parts.join("\n");
}

function makeNote(day) {
  const lines = [`# Day ${day}`];
  for (let i = 0; i < 12; i++) {
    lines.push(`We walked *${(day * i) % 23} miles* before the rain & wind came.`);
    lines.push(`- bread & cheese for ${i}`);
    lines.push("- a *very* large flask");
  }
  return lines.join("\n");
}
let total = 0;
for (let day = 0; day < 3000; day++) total += render(makeNote(day)).length;
console.log(total);
