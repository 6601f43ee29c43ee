// Codes as people read and type them.

/** The letters in what someone typed, or the code in a whole link that they pasted. @param {string} text */
export const lettersIn = (text) =>
  (text.match(/[?&]table=([^&#]*)/)?.[1] ?? text)
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toUpperCase()
    .slice(0, 30);

/** In groups of four, which are easier to read aloud. @param {string} code */
export const spaced = (code) => code.match(/.{1,4}/gu)?.join(" ") ?? "";
