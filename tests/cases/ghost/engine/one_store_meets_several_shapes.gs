// One assignment replaces the field in some records, and adds it to others with or without room.
class Parcel {
  constructor(kind) {
    if (kind > 0) { this.id = kind }
    if (kind > 1) { this.to = "Leeds" }
  }
}

function weigh(parcel, weight) { parcel.weight = [weight] }

total = 0
parcels = []
for (i = 0; i < 300; i++) {
  parcels = [new Parcel(0), new Parcel(1), new Parcel(2), {weight: 1}, {id: 1, weight: 2}, {id: 7}]
  for (parcel in parcels) { weigh(parcel, i) }
  for (parcel in parcels) { total += parcel.weight[0] - i + 1 }
}
console.log(total, parcels[2].to, parcels[5]) // expect: 1800 Leeds {id: 7, weight: [299]}
