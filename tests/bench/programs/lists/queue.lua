-- table.remove(queue, 1) moves every element, so a queue is a ring.
local size = 1024
local ring, first, last = {}, 1, 1000
for i = 1, size do ring[i] = i - 1 end
local total = 0
for i = 0, 2499999 do
  if i % 3 == 0 then
    total = total + ring[last]
    last = last == 1 and size or last - 1
    first = first == 1 and size or first - 1
    ring[first] = i % 100
  else
    total = total + ring[first]
    first = first == size and 1 or first + 1
    last = last == size and 1 or last + 1
    ring[last] = i % 100
  end
end
print(total)
