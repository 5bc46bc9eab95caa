const ARRAYS = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  int16: Int16Array,
  uint32: Uint32Array,
  float32: Float32Array,
};

/** Read what `packets.py` packed. */
export function unpack(bytes) {
  const { buffer } = new Uint8Array(bytes); // A copy, so that the arrays in it are aligned.
  const length = new DataView(buffer).getUint32(0, true);
  const header = new TextDecoder().decode(new Uint8Array(buffer, 8, length));
  const revive = (value) => {
    if (value?.$array) {
      return new ARRAYS[value.$array](buffer, 8 + length + value.offset, value.length);
    }
    if (value && typeof value === "object") {
      for (const key in value) value[key] = revive(value[key]);
    }
    return value;
  };
  return revive(JSON.parse(header));
}
