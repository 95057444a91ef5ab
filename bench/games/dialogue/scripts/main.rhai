// How many lines are spoken.
export let size = 8000;

const LINES = [
    "Guard: Halt, {name}! The toll is {gold} gold, and no less.",
    "Merchant: Ah, {name}, my finest friend. For you, only {gold} gold.",
    "Witch: The marsh remembers you, {name}. Leave {gold} coins by the old stone.",
];

fn update(dt) {
    print("start");
    let checksum = dialogue(this.size);
    print("end");
    print(checksum);
}

fn wrap(text, width) {
    let rows = [];
    let row = "";
    for word in text.split(" ") {
        if row.len() + word.len() >= width {
            rows.push(row);
            row = "";
        }
        if row != "" { row += " "; }
        row += word;
    }
    rows.push(row);
    rows
}

// Fills in, wraps and types out lines of dialogue.
fn dialogue(count) {
    let sum = 0;
    for i in 0..count {
        let line = LINES[i % LINES.len()];
        line.replace("{name}", `Hero ${i % 100}`);
        line.replace("{gold}", (i * 13 % 1000).to_string());
        let colon = line.index_of(":");
        let speaker = line.sub_string(0, colon).to_upper();
        if speaker.starts_with("W") || line.contains("toll") { sum += speaker.len(); }
        for row in wrap(line.sub_string(colon + 2), 24) {
            for letter in row {
                sum += if letter == ',' || letter == '.' { 6 } else { 1 };
            }
        }
    }
    sum
}
