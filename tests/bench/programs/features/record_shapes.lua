-- One field, read and written in records of four shapes.
local parcels = {
  {weight = 3},
  {id = 1, weight = 5},
  {fragile = true, id = 2, weight = 2},
  {weight = 7, to = "Leeds"}
}
local total = 0
for i = 0, 19999999 do
  local parcel = parcels[i % 4 + 1]
  parcel.weight = (parcel.weight + i) % 50
  total = total + parcel.weight
end
print(total)
