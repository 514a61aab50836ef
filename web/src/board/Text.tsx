interface Props {
  x?: number;
  y?: number;
  /** In cells. */
  size: number;
  children: string | number;
}

/** Centred on its place. It is set large and scaled down, since browsers round tiny type. */
export function Text({ x = 0, y = 0, size, children }: Props) {
  return (
    <text transform={`translate(${x} ${y}) scale(${size / 100})`} font-size={100} y={35}>
      {children}
    </text>
  );
}
