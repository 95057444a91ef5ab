import "scripts/util" as util;

const ARMOUR = 1;
const LOOT = #{ gold: [1, 2, 3] };

export let max_hp = tunable(3, 1, 100);
export let speed = 10.0;
export let mood = tunable("calm", ["calm", "cross"]);
export let glow = color("#ffffff");
export let home = vec2(0, 0);
export let route = [vec2(0, 0)];

let hp = max_hp;
let half = hp / 2.0;
let title = `${this.name} ${mood}`;
let body = this.Body;
let doubled = twice(max_hp);
let bag = [];
let stats = #{ hits: 0, last: vec2(0, 0) };
let target = ();

fn twice(number) { util::double(number) }

fn hurt(damage) {
    this.hp -= max(damage - ARMOUR, 0);
    this.stats.hits += 1;
    this.emit("hurt", this.hp, damage);
    this.hp
}

fn hurt() { hurt(2) }
fn bite(other) { other.hurt(2) }
fn gold(index) { LOOT.gold[index] }
fn name_by_helper() { helper() }
fn helper() { this.name }
fn name_by_module() { util::own_name() }
fn heal() { this.hp = this.max_hp; }
fn heal_later(seconds) { this.after(seconds, heal) }
fn on_alarm(level) { Log.note(`${this.name} hears ${level}`); }
fn listen_to(node) { node.on("alarm", on_alarm) }
fn report_after(node, seconds) { node.after(seconds, || Log.note(this.name)) }
