/** A bone as editors draw it: a joint, and a kite that points to the next. `light` is from 0 to 1. */
export function drawBone(
  context: CanvasRenderingContext2D,
  [x, y]: readonly number[],
  [endX, endY]: readonly number[],
  mostWidth: number,
  light = 1,
): void {
  const [dx, dy] = [endX - x, endY - y];
  const length = Math.hypot(dx, dy) || 1;
  const width = Math.min(length * 0.13, mostWidth);
  const [acrossX, acrossY] = [(-dy / length) * width, (dx / length) * width];
  context.beginPath();
  context.moveTo(x, y);
  context.lineTo(x + dx * 0.18 + acrossX, y + dy * 0.18 + acrossY);
  context.lineTo(endX, endY);
  context.lineTo(x + dx * 0.18 - acrossX, y + dy * 0.18 - acrossY);
  context.closePath();
  context.fillStyle = `oklch(${0.5 + 0.3 * light} 0.1 160 / 0.85)`;
  context.strokeStyle = '#0d111899';
  context.fill();
  context.stroke();
  context.beginPath();
  context.arc(x, y, Math.min(Math.max(width * 0.55, 1.2), 4), 0, 2 * Math.PI);
  context.fillStyle = '#f2f5fa';
  context.fill();
}
