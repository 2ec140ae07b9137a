// The server writes /games.js from its list of games: each one's static/board.js, by name.
export const GAMES: Record<string, { cheer: string; makeBoard(): Board<unknown> }>;
