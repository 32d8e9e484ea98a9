/** @typedef {{ point: string, thousands: string }} Separators */

// The script's own results, written as text/numbers.py writes them.

/**
 * @param {Separators} separators
 * @param {number} value
 * @param {number} decimals
 * @param {boolean} trim whether to drop trailing zeros
 */
export function fixed({ point, thousands }, value, decimals, trim = false) {
  const places = Math.min(Math.max(decimals, 0), 20);
  const digits = Math.abs(value).toLocaleString("en", {
    minimumFractionDigits: trim ? 0 : places,
    maximumFractionDigits: places,
    useGrouping: Math.abs(value) >= 9999.5,
  });
  const sign = value < 0 && /[1-9]/.test(digits) ? "−" : "";
  return sign + digits.replace(/[.,]/g, (mark) => (mark === "." ? point : thousands));
}

/**
 * So many significant digits, without rounding away whole ones.
 * @param {Separators} separators
 * @param {number} value
 */
export function plain(separators, value, digits = 3, trim = false) {
  const power = value ? Math.floor(Math.log10(Math.abs(value))) : 0;
  const savesRoom = power <= -5 || power >= 16 || (power >= 9 && digits < 9);
  if (!savesRoom) return fixed(separators, value, digits - 1 - power, trim);
  const raised = String(power).replace(/./g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻");
  return `${fixed(separators, value / 10 ** power, digits - 1, trim)}×10${raised}`;
}
