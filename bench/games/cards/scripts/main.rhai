// How many cards are played.
export let size = 10000;

const RULES = [
    "max(1, (attack * 3 + level) - defence * 2)",
    "min(missing_hp, 25 + wisdom * (level + 2))",
    "(attack + wisdom) * (combo + 1) - max(defence - 10, 0)",
    "level * level + min(combo * 15, attack) + 100",
];
const STATS = ["attack", "defence", "wisdom", "level", "combo", "missing_hp"];

let noise = 12345;
let stats = #{};
let tokens = [];
let cursor = 0;

fn update(dt) {
    print("start");
    let checksum = cards(this.size);
    print("end");
    print(checksum);
}

fn roll(sides) {
    this.noise = this.noise * 48271 % 2147483647;
    this.noise % sides
}

fn is_digit(letter) { letter >= '0' && letter <= '9' }

fn is_in_name(letter) { (letter >= 'a' && letter <= 'z') || letter == '_' }

fn tokenize(text) {
    let tokens = [];
    let at = 0;
    let length = text.len();
    while at < length {
        let start = at;
        let letter = text[at];
        at += 1;
        if is_digit(letter) {
            while at < length && is_digit(text[at]) { at += 1; }
            tokens.push(#{ kind: "number", value: parse_int(text.sub_string(start, at - start)) });
        } else if is_in_name(letter) {
            while at < length && is_in_name(text[at]) { at += 1; }
            tokens.push(#{ kind: "name", value: text.sub_string(start, at - start) });
        } else if letter != ' ' {
            tokens.push(#{ kind: letter.to_string() });
        }
    }
    tokens.push(#{ kind: "end" });
    tokens
}

fn accept(kind) {
    if this.tokens[this.cursor].kind != kind { return false; }
    this.cursor += 1;
    true
}

fn factor() {
    let token = this.tokens[this.cursor];
    this.cursor += 1;
    if token.kind == "number" { return token.value; }
    if token.kind == "(" {
        let inner = expression();
        accept(")");
        return inner;
    }
    if !accept("(") { return this.stats[token.value]; }
    let first = expression();
    accept(",");
    let second = expression();
    accept(")");
    if token.value == "min" { min(first, second) } else { max(first, second) }
}

fn term() {
    let value = factor();
    while accept("*") { value *= factor(); }
    value
}

fn expression() {
    let value = term();
    loop {
        if accept("+") {
            value += term();
        } else if accept("-") {
            value -= term();
        } else {
            return value;
        }
    }
}

// Works out the formula on each card from its text, by recursive descent.
fn cards(count) {
    for stat in STATS { this.stats[stat] = roll(50); }
    let sum = 0;
    for card in 0..count {
        let stat = STATS[roll(STATS.len())];
        this.stats[stat] = roll(50);
        this.tokens = tokenize(`${RULES[card % RULES.len()]} + ${roll(200)}`);
        this.cursor = 0;
        sum += expression();
    }
    sum
}
