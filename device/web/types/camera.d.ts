/** What the camera sees now. A seat's place is in shares of the picture's width and height. */
interface Sighted extends Seen {
  seats: { name: string; x: number; y: number }[];
  advice: Record<string, string>;
}
