// Reads what a module has said just before a trap; wasm_rules/libs/unwind/report.c writes it.

/**
 * @param {Record<string, any>} exports An instance's.
 * @returns {{text: string, isFatal: boolean} | undefined}
 */
export function reportOf(exports) {
  const code = exports["rules_wasm_c.thrown"]?.value;
  if (!code) return undefined;
  const bytes = new Uint8Array(exports.memory.buffer).subarray(~code >>> 0);
  if (bytes.length < 2) return undefined;
  return { text: new TextDecoder().decode(bytes.subarray(2, 2 + bytes[1])), isFatal: bytes[0] !== 0 };
}
