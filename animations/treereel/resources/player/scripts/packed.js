/**
 * Reads what `packed` in backends/web/drawing.py wrote.
 * @param {string} text
 * @returns {Promise<any>}
 */
export function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}
