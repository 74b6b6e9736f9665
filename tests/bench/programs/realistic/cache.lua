local Cache = {}
Cache.__index = Cache

function Cache.new(capacity, load)
  local ends = {}
  ends.older, ends.newer = ends, ends
  return setmetatable({ entries = {}, misses = 0, capacity = capacity, load = load, ends = ends }, Cache)
end

local function unlink(entry)
  entry.older.newer = entry.newer
  entry.newer.older = entry.older
end

function Cache:fetch(key)
  local ends, entry = self.ends, self.entries[key]
  if entry then
    unlink(entry)
  else
    if self.misses >= self.capacity then
      self.entries[ends.newer.key] = nil
      unlink(ends.newer)
    end
    self.misses = self.misses + 1
    entry = { key = key, value = self.load(key), older = false, newer = false }
    self.entries[key] = entry
  end
  entry.older = ends.older
  entry.newer = ends
  ends.older.newer = entry
  ends.older = entry
  return entry.value
end

local cache = Cache.new(1000, function(path) return #path end)
local seed, total = 13, 0
for _ = 1, 500000 do
  seed = seed * 16807 % 2147483647
  local page = seed % 4 == 0 and seed % 9973 or seed % 701
  total = total + cache:fetch("/pages/" .. page)
end
print(total, cache.misses)
