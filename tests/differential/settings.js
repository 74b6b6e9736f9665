// STEEP_SEED and STEEP_SCALE make for other and longer runs.
const first = Number(process.env.STEEP_SEED ?? 1);
export const scale = Number(process.env.STEEP_SCALE ?? 1);

export const seeds = (count) =>
  Array.from({ length: Math.ceil(count * scale) }, (_, index) => first + index);
