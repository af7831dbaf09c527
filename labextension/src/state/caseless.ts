/** What two spellings share that differ only in letter case. It follows `caseless` on the server. */
export function caseless(text: string): string {
  // By way of the capitals, ß becomes ss and the Turkish ı becomes i.
  return text.normalize('NFC').replaceAll('İ', 'i').toLowerCase().toUpperCase().toLowerCase().replaceAll('ς', 'σ');
}
