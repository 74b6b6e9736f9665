// Builds a tree of folders, and answers questions about it by recursion.
let seed = 20240611;

function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}
const kinds = ["txt", "png", "tea", "zip"];

function makeFolder(name, depth) {
  const folder = { name, files: [], folders: [] };
  const count = random(6);
  for (let i = 0; i < count; i++) {
    const kind = kinds[random(4)];
    folder.files.push({ name: `file${i}.${kind}`, kind, bytes: random(9000) });
  }
  if (depth > 0) {
    for (let i = 0; i < 3; i++) folder.folders.push(makeFolder(`folder${i}`, depth - 1));
  }
  return folder;
}

function bytesIn(folder) {
  let bytes = 0;
  for (const file of folder.files) bytes += file.bytes;
  for (const inner of folder.folders) bytes += bytesIn(inner);
  return bytes;
}

function walk(folder, path, visit) {
  for (const file of folder.files) visit(path, file);
  for (const inner of folder.folders) walk(inner, `${path}/${inner.name}`, visit);
}
const home = makeFolder("home", 6);
let total = 0;
for (let round = 0; round < 1000; round++) {
  const found = [];
  walk(home, "", (path, file) => {
    if (file.kind === kinds[round % 4] && file.bytes > 6000) found.push(`${path}/${file.name}`);
  });
  total += bytesIn(home) + found.length + found[0].length;
}
console.log(total);
