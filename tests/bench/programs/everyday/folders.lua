-- Builds a tree of folders, and answers questions about it by recursion.
local seed = 20240611

local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local kinds = {"txt", "png", "tea", "zip"}

local function makeFolder(name, depth)
  local folder = {name = name, files = {}, folders = {}}
  local count = random(6)
  for i = 0, count - 1 do
    local kind = kinds[random(4) + 1]
    folder.files[#folder.files + 1] = {
      name = "file" .. i .. "." .. kind,
      kind = kind,
      bytes = random(9000)
    }
  end
  if depth > 0 then
    for i = 0, 2 do
      folder.folders[#folder.folders + 1] = makeFolder("folder" .. i, depth - 1)
    end
  end
  return folder
end

local function bytesIn(folder)
  local bytes = 0
  for _, file in ipairs(folder.files) do bytes = bytes + file.bytes end
  for _, inner in ipairs(folder.folders) do bytes = bytes + bytesIn(inner) end
  return bytes
end

local function walk(folder, path, visit)
  for _, file in ipairs(folder.files) do visit(path, file) end
  for _, inner in ipairs(folder.folders) do walk(inner, path .. "/" .. inner.name, visit) end
end

local home = makeFolder("home", 6)
local total = 0
for round = 0, 999 do
  local found = {}
  walk(home, "", function(path, file)
    if file.kind == kinds[round % 4 + 1] and file.bytes > 6000 then
      found[#found + 1] = path .. "/" .. file.name
    end
  end)
  total = total + bytesIn(home) + #found + #found[1]
end
print(total)
