// The peer: Beyond's Check on boardgame.io. Usage: node boardgame.js PORT [FOLDER]
// With a folder it uses the flat-file store, and without one it saves nothing.

const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { FlatFile, Server } = require("boardgame.io/server");

const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
const DECK = [..."HSDC"].flatMap((suit) => RANKS.map((rank) => rank + suit)).concat("RJ", "BJ");
const worth = (card) => (card[1] === "J" ? 99 : RANKS.indexOf(card.slice(0, -1)) + 2 + card.endsWith("H"));

const game = {
  name: "checks",
  disableUndo: true, // Its undo stack would grow with every move, and be saved each time.
  turn: { activePlayers: ActivePlayers.ALL },
  setup: ({ random }) => {
    const deck = random.Shuffle(DECK);
    const attributes = { health: 5, sense: -5, determination: 4, charisma: 0 };
    const party = [1, 2, 3, 4].map((n) => ({ name: `Hero ${n}`, attributes, baize: deck.splice(0, 3), draw: null }));
    return { deck, discards: [], party };
  },
  playerView: ({ G }) => ({ ...G, deck: G.deck.length }),
  moves: {
    check({ G, playerID, random }) {
      const hero = G.party[playerID - 1];
      if (hero.draw) return INVALID_MOVE;
      if (G.deck.length < 2) G.deck.push(...random.Shuffle(G.discards.splice(0)));
      const cards = G.deck.splice(0, 2);
      hero.draw = { cards, passed: Math.max(...cards.map(worth)) + hero.attributes.health >= 9 };
    },
    accept({ G, playerID }) {
      const hero = G.party[playerID - 1];
      if (!hero.draw) return INVALID_MOVE;
      G.discards.push(...hero.draw.cards);
      hero.draw = null;
    },
  },
};

const [port, dir] = process.argv.slice(2);
const server = Server({ games: [game], origins: [], db: dir ? new FlatFile({ dir }) : undefined });
server.run({ port: { host: "127.0.0.1", port: Number(port) } }, () => console.log("ready"));
