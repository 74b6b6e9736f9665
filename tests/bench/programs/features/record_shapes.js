// One field, read and written in records of four shapes.
const parcels = [
  { weight: 3 },
  { id: 1, weight: 5 },
  { fragile: true, id: 2, weight: 2 },
  { weight: 7, to: "Leeds" },
];
let total = 0;
for (let i = 0; i < 20000000; i++) {
  const parcel = parcels[i % 4];
  parcel.weight = (parcel.weight + i) % 50;
  total += parcel.weight;
}
console.log(total);
