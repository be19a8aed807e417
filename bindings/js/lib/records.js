// The types of the plain data that games and searches take and return.

/**
 * A kind of man.
 * @typedef {object} Piece
 * @property {string} symbol its capital letter, after a + for a promoted form
 * @property {string} name
 * @property {string} moves in Betza notation
 * @property {number} facings how many ways it can face
 */

/**
 * A piece or pawn on the board.
 * @typedef {object} Man
 * @property {string} cell
 * @property {string} seat
 * @property {string} piece the symbol of its Piece, such as "N"
 * @property {string} name
 * @property {string} text as FEN has it, with any signs, such as "n" or "Q~"
 * @property {number} facing the notches that it has turned clockwise from its army's forward
 * @property {number} board 1, or 2 on Alice's second board
 */

/**
 * A disc that lies under the men, such as a chakra.
 * @typedef {{cell: string, seat: string, isFlipped: boolean}} Token
 */

/**
 * A step in its parts.
 * @typedef {object} Step
 * @property {string} text in coordinates, such as "e7e8q"
 * @property {string} san
 * @property {string[]} cells those that it passes: two for a move, one for a drop, and none for a roll or an answer
 * @property {string | null} piece the symbol of the piece that it drops, or promotes to
 */

/**
 * How a game has ended.
 * @typedef {object} Outcome
 * @property {string} score such as "1-0" or "1/2-0-1/2"
 * @property {string} reason
 * @property {number[]} shares each seat's part of the point, in the order of the seats
 * @property {string[]} winners the seats that have the whole point
 */

/**
 * What the umpire has said after a step.
 * @typedef {object} News
 * @property {string} seat the one that made the step
 * @property {string | null} step a view has only its own seat's
 * @property {string} text
 * @property {string | null} capture where a man was taken, if that is told
 * @property {boolean} isCheck
 * @property {number} pawnTries how many captures the other side's pawns now have, if that is told
 */

/**
 * A search ends at the first limit that it meets, or after a second if it has none.
 * @typedef {object} SearchOptions
 * @property {number} [nodes]
 * @property {number} [time] in seconds, or Infinity
 * @property {number} [depth] in turns
 * @property {number} [lines] how many of the best turns get a line
 * @property {number} [skill] from 0 to the default of 20
 * @property {number} [hash] in megabytes
 * @property {AbortSignal} [stop] ends the search with the last depth that it has finished, or with the first
 * @property {AbortSignal} [signal] gives the search up, and rejects with the signal's reason
 * @property {(soFar: Analysis) => void} [onProgress] is called after each depth
 */

/**
 * By default a solver goes on until it has the answer.
 * @typedef {object} SolverOptions
 * @property {number} [time] in seconds
 * @property {number} [hash] in megabytes
 * @property {AbortSignal} [signal] gives the work up, and rejects with the signal's reason
 */

/**
 * How good a position is for the seat to act.
 * @typedef {object} Score
 * @property {number} centipawns
 * @property {number | null} mate the seat's own turns until it wins by force, or, if negative, until it loses
 * @property {number} expectation the expected share of the point, from 0 to 1
 */

/**
 * A principal variation.
 * @typedef {object} Line
 * @property {string[]} turns
 * @property {string[]} san
 * @property {Score} score
 * @property {boolean} isLowerBound the search ended when it knew only that the true score is at least this
 * @property {number | null} chance the probability of the roll that it begins with
 */

/**
 * What a search has found.
 * @typedef {object} Analysis
 * @property {string | null} turn the best turn, unless the game is over or a roll is due
 * @property {Score} score
 * @property {Line[]} lines best first. Before a roll, the likeliest rolls have one each.
 * @property {number} depth
 * @property {number} nodes
 * @property {number} seconds
 */

/**
 * The answer to a problem.
 * @typedef {object} Solution
 * @property {string[]} answers each key of a direct, self or reflex problem, or each whole solution of the others
 * @property {string} text as problemists write it
 * @property {boolean} isComplete otherwise time ran out, and there may be more answers
 */

/**
 * Who wins a position by force. A complete proof without a winner says that no side can force a win.
 * @typedef {{winner: string | null, turns: string[], isComplete: boolean}} Proof
 */

export {};
