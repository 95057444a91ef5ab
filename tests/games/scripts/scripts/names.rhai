// Its names are ones that Rhai reserves, or that its library or the engine has too.
let default = 1;
let new = 2;
let static = 3;
let tag = "mine";
let len = 4;
let items = [1, 2];

fn spawn(go) { let use = go + this.default; use }
fn go() { let match = this.new; let shared = this.static; match + shared }
fn new() { spawn(go()) }
fn spawn_later() { this.after(0, go); [1].map(spawn) + [Fn("spawn").call(2)] }
fn clear() { this.items.clear(); "cleared" }
fn take() { "taken" }
fn exit() { "left" }
fn push(item) { this.items.push(item * 10); }
fn hurt(damage) { "not a slime" }
fn attack(other) { other.hurt(2) }
fn reset() { clear() }
