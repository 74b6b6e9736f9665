local floor = math.floor

local function push(heap, entry)
  local at, cost = #heap + 1, entry.cost
  while at > 1 do
    local parent = floor(at / 2)
    if heap[parent].cost <= cost then break end
    heap[at] = heap[parent]
    at = parent
  end
  heap[at] = entry
end

local function pop(heap)
  local size = #heap - 1
  local top, last, at = heap[1], heap[size + 1], 1
  while 2 * at <= size do
    local child = 2 * at
    if child < size and heap[child + 1].cost < heap[child].cost then child = child + 1 end
    if last.cost <= heap[child].cost then break end
    heap[at] = heap[child]
    at = child
  end
  heap[at] = last
  heap[size + 1] = nil
  return top
end

local function distances(roads, start)
  local best, heap = {}, { { town = start, cost = 0 } }
  for town = 1, #roads do best[town] = math.huge end
  best[start] = 0
  while heap[1] do
    local here = pop(heap)
    if here.cost <= best[here.town] then
      local leaving = roads[here.town]
      for i = 1, #leaving do
        local road = leaving[i]
        local cost = here.cost + road.length
        if cost < best[road.to] then
          best[road.to] = cost
          push(heap, { town = road.to, cost = cost })
        end
      end
    end
  end
  return best
end

local towns, roads, seed = 4000, {}, 7
for town = 1, towns do
  roads[town] = { { to = town % towns + 1, length = 500 } }
  for i = 2, 5 do
    seed = seed * 16807 % 2147483647
    roads[town][i] = { to = seed % towns + 1, length = seed % 97 + 1 }
  end
end
local total = 0
for start = 1, 30 do
  local best = distances(roads, start)
  for town = 1, towns do total = total + best[town] end
end
print(total)
