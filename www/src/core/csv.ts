// CSV as the user's spreadsheet reads it.

import { download } from "./files";
import { decimal } from "./strings";

const FIELD_OR_COMMA = /"[^"]*"|[^",\r\n]+|,/g;

/**
 * Saves comma-separated text with decimal points. Where the language writes a decimal comma, Excel wants
 * semicolons between the fields. Everywhere it wants a byte order mark to read accents.
 */
export function downloadCsv(name: string, csv: string): void {
  const convert = (piece: string): string => {
    if (piece === ",") return ";";
    if (Number.isFinite(Number(piece))) return decimal(piece);
    return piece.includes(";") && !piece.startsWith('"') ? `"${piece}"` : piece;
  };
  if (decimal(0.5) !== "0.5") download(name, `\ufeff${csv.replace(FIELD_OR_COMMA, convert)}`);
  else download(name, /\P{ASCII}/u.test(csv) ? `\ufeff${csv}` : csv);
}
