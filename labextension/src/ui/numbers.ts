/** Numbers as people type them. Blank gives null, and anything else that is no number gives NaN. */

/**
 * 128000, 128,000, 128 000, 128.000, 128k or 1M, perhaps followed by “tokens”. Vendors mean either 1,000 or 1,024 by k,
 * and only the smaller never overstates a window. But `least` may be written either way: 8k is 8,192.
 */
export function readCount(text: string, least = 0): number | null {
  const typed = text.normalize('NFKC').replace(/\s/g, '').toLowerCase();
  const [, digits = '', unit] = /^(.+?)([km]?)(?:tokens?)?$/.exec(typed) ?? [];
  const grouped = /^\d+(([.,_'’]\d{2,3})*[.,_'’]\d{3})?$/.test(digits) && (!unit || /^[1-9]\d*,\d{3}$/.test(digits));
  const decimal = unit && /^\d+([.,]\d+)?$/.test(digits);
  const number = grouped ? Number(digits.replace(/\D/g, '')) : decimal ? Number(digits.replace(',', '.')) : NaN;
  const kilo = number * 1024 === least ? 1024 : 1000;
  return typed ? Math.round(number * (unit === 'k' ? kilo : unit === 'm' ? 1e6 : 1)) : null;
}

/** 0.15, 0,15 or $0.15, also as price lists write it: 0.15 USD, or $3 / MTok. */
export function readPrice(text: string): number | null {
  const typed = text.normalize('NFKC').replace(/\s/g, '').toLowerCase();
  const bare = typed.replace(/(\/|per)(1?m|million)(tok|tokens)?$|us\$|usd|\$/g, '');
  const digits = bare.replace(',', bare.includes('.') ? '' : '.');
  return typed ? (/^(\d+\.?\d*|\.\d+)(e-\d+)?$/.test(digits) ? Number(digits) : NaN) : null;
}

export function within(value: number | null, least: number, most: number): boolean {
  return value !== null && value >= least && value <= most;
}
