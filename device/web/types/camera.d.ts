/** What the camera sees now. A seat's place is in shares of the picture's width and height. */
interface CameraView extends Seen {
  /** Whether the referee has been told of all these dice. */
  settled: boolean;
  seats: { name: string; x: number; y: number }[];
  advice: Record<string, string>;
  /** The aiming check, or null while throws count. It is `due` until it is passed or skipped. */
  check: { due: boolean; passed: boolean; said: string[] } | null;
}

/** The camera that is chosen, and how a phone reaches the table. */
interface Source {
  kind: string;
  /** Which webcam or stream. */
  shown: string;
  webcams: string[];
  shared: boolean;
  link: string | null;
  /** The link is for a phone to become the camera. */
  for_camera: boolean;
  reachable: boolean;
}
