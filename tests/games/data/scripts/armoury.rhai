const WEAPONS = data("assets/weapons.toml");
const CARDS = files("assets/cards");

export let damage = WEAPONS.sword.damage;

fn weapon(name) { WEAPONS[name] }

fn deck() { CARDS.map(|path| data(path).cost) }
