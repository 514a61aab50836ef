/** A RenLib file in which each position has `answers` answers, `plies` deep, with comments. */
export function library(answers: number, plies: number, comment?: Buffer): Buffer {
  const [HAS_SIBLING, IS_LEAF, HAS_COMMENT] = [0x80, 0x40, 0x08];
  const bytes = [0xff, ...Buffer.from("RenLib"), 0xff, 3, 0, ...Array<number>(10).fill(0xff)];
  const grow = (ply: number) => {
    for (let x = 0; x < answers; x++) {
      const isLeaf = ply === plies - 1;
      const flags = (x < answers - 1 ? HAS_SIBLING : 0) | (isLeaf ? IS_LEAF : HAS_COMMENT);
      bytes.push(16 * 2 * ply + x + 1, flags);
      if (isLeaf) continue;
      const text = comment ?? Buffer.from(`Ply ${ply + 1}`);
      // Zeros end it, and pad it to an even length.
      bytes.push(...text, ...Buffer.alloc(2 - (text.length % 2)));
      grow(ply + 1);
    }
  };
  grow(0);
  return Buffer.from(bytes);
}
