// How many games are played.
export let size = 12;

const COLUMNS = 7;
const ROWS = 6;
const DEPTH = 5;
const WIN = 1000;
// The middle first, so that more of the search is cut off.
const ORDER = [3, 2, 4, 1, 5, 0, 6];
const LINES = [[1, 0], [0, 1], [1, 1], [1, -1]];

let noise = 12345;
// The discs in each column, from the bottom up: 1 or -1.
let board = [];
let visited = 0;

fn update(dt) {
    print("start");
    let checksum = minimax(this.size);
    print("end");
    print(checksum);
}

fn roll(sides) {
    this.noise = this.noise * 48271 % 2147483647;
    this.noise % sides
}

fn run_length(column, row, dx, dy, player) {
    let length = 0;
    let x = column + dx;
    let y = row + dy;
    while x >= 0 && x < COLUMNS && y >= 0 && y < this.board[x].len() && this.board[x][y] == player {
        length += 1;
        x += dx;
        y += dy;
    }
    length
}

// What it is worth to drop a disc in that column.
fn worth(column, player) {
    let row = this.board[column].len();
    let total = 3 - abs(column - 3);
    for line in LINES {
        let length = run_length(column, row, line[0], line[1], player)
            + run_length(column, row, -line[0], -line[1], player);
        if length >= 3 { return WIN; }
        total += length * length;
    }
    total
}

// The best score and its column, by negamax with alpha-beta pruning. The column is -1 on a full board.
fn best_move(player, depth, alpha, beta) {
    this.visited += 1;
    let best = -10 * WIN;
    let choice = -1;
    for column in ORDER {
        if this.board[column].len() == ROWS { continue; }
        let score = worth(column, player);
        if score < WIN && depth > 1 {
            this.board[column].push(player);
            score -= best_move(-player, depth - 1, score - beta, score - max(alpha, best))[0];
            this.board[column].pop();
        }
        if score > best {
            best = score;
            choice = column;
        }
        if best >= beta { break; }
    }
    [if choice < 0 { 0 } else { best }, choice]
}

// Plays four in a row against itself, from random openings.
fn minimax(games) {
    let sum = 0;
    for game in 0..games {
        this.board = [];
        for column in 0..COLUMNS { this.board.push([]); }
        let player = 1;
        for turn in 0..COLUMNS * ROWS {
            let column = if turn < 4 { roll(COLUMNS) } else { best_move(player, DEPTH, -10 * WIN, 10 * WIN)[1] };
            sum += column * turn;
            if worth(column, player) == WIN { break; }
            this.board[column].push(player);
            player = -player;
        }
    }
    sum + this.visited
}
