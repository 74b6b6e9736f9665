const numbers = new Intl.NumberFormat("en");

export const formatNumber = numbers.format;

/** "1 item", "1,000 items". */
export function count(amount: number, noun: string): string {
  return `${formatNumber(amount)} ${noun}${amount === 1 ? "" : "s"}`;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}
