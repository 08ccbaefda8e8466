// The peer: boardgame.io on its file storage, following the same announcements with the least work that will do.
const { Server, FlatFile } = require("boardgame.io/server");
const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");

const game = {
  name: "eights",
  disableUndo: true, // or it would store every earlier state with each move
  setup: () => ({ pile: [], suit: "", stock: 0, hands: [0, 0, 0, 0] }),
  turn: { activePlayers: ActivePlayers.ALL },
  moves: {
    say({ G }, { kind, player, card, cards, suit, count = 1 }) {
      if (kind === "deal") Object.assign(G, { pile: [card], suit: card.at(-1), stock: 31, hands: [5, 5, 5, 5] });
      if (kind === "draw") {
        G.hands[player - 1] += count;
        G.stock -= count;
      }
      if (kind === "play") {
        const [laid] = cards;
        if (laid[0] !== "8" && laid.at(-1) !== G.suit && laid[0] !== G.pile.at(-1)[0]) return INVALID_MOVE;
        G.pile.push(laid);
        G.suit = (laid[0] === "8" && suit) || laid.at(-1);
        G.hands[player - 1] -= 1;
      }
    },
  },
};

const server = Server({ games: [game], db: new FlatFile({ dir: process.argv[2] }), origins: false });
server.db.connect().then(() => {
  // Every two minutes its storage would read all its files, and crash on one that is being written.
  require("node-persist").defaultInstance.stopExpiredKeysInterval();
  const listening = server.app.listen(0, "127.0.0.1");
  Promise.resolve(listening).then((http) => http.once("listening", () => console.log(http.address().port)));
});
