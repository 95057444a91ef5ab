import "scripts/lib/numbers" as numbers;

const LIMIT = numbers::BASE * 2;

fn double(number) { number * 2 }
fn big(number) { numbers::scaled(double(number)) }
fn own_name() { this.name }
fn note_later(node, seconds) { node.after(seconds, || Log.note(`module on ${this.name}`)) }
