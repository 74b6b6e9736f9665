-- Counts the short runs in a strand of bases, and in its complement.
local function size(entries)
  local count = 0
  for _ in pairs(entries) do count = count + 1 end
  return count
end

local seed = 20240611

local function random(limit)
  seed = seed * 16807 % 2147483647
  return seed % limit
end

local bases = {"a", "c", "g", "t"}

local function makeStrand(count)
  local letters = {}
  for _ = 0, count - 1 do letters[#letters + 1] = bases[random(4) + 1] end
  return table.concat(letters, "")
end

local function complement(strand)
  local partners = {}
  for i = 0, 3 do partners[bases[i + 1]] = bases[3 - i + 1] end
  local letters = {}
  for i = #strand - 1, 0, -1 do
    letters[#letters + 1] = partners[strand:sub(i + 1, i + 1)]
  end
  return table.concat(letters, "")
end

local function countRuns(strand, width)
  local counts = {}
  for i = 0, #strand - width do
    local run = strand:sub(i + 1, i + width)
    counts[run] = (counts[run] or 0) + 1
  end
  return counts
end

local total = 0
for _ = 0, 19 do
  local sample = makeStrand(10000)
  total = total + size(countRuns(sample, 6)) + countRuns(complement(sample), 3)["gat"]
end
print(total)
