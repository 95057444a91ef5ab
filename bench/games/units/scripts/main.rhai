// How many units march.
export let size = 5000;

const STEPS = 600;
const STEP = 0.02;
const FIELD = 1000.0;

let noise = 12345;

fn update(dt) {
    print("start");
    let checksum = units(this.size);
    print("end");
    print(checksum);
}

fn roll(sides) {
    this.noise = this.noise * 48271 % 2147483647;
    this.noise % sides
}

fn recruit(id) {
    #{
        id: id, team: id % 4, level: 1, xp: 0,
        x: roll(1000) + 0.5, y: roll(1000) + 0.5, vx: roll(200) - 99.7, vy: roll(200) - 99.3,
        hp: 100, max_hp: 100, armour: roll(5), damage: 5 + roll(10),
        cooldown: 0.0, reload: 0.31 + roll(10) * 0.1, energy: 50.0, resting: false,
    }
}

// Reads each unit out of its array, changes it and stores it back, in every step.
fn units(count) {
    let army = [];
    for id in 0..count { army.push(recruit(id)); }
    for step in 0..STEPS {
        for i in 0..army.len() {
            let unit = army[i];
            if unit.resting {
                unit.energy += 31.0 * STEP;
                unit.resting = unit.energy < 50.0;
            } else {
                unit.x += unit.vx * STEP;
                unit.y += unit.vy * STEP;
                if unit.x < 0.0 || unit.x > FIELD { unit.vx = -unit.vx; }
                if unit.y < 0.0 || unit.y > FIELD { unit.vy = -unit.vy; }
                unit.cooldown -= STEP;
                if unit.cooldown <= 0.0 {
                    unit.cooldown = unit.reload;
                    unit.energy -= 7.3;
                    unit.resting = unit.energy < 0.0;
                    unit.hp -= 6 - unit.armour;
                    unit.xp += unit.damage;
                    if unit.xp >= unit.level * 40 {
                        unit.level += 1;
                        unit.max_hp += 10;
                        unit.hp = unit.max_hp;
                    }
                }
            }
            army[i] = unit;
        }
    }
    let sum = 0.0;
    for unit in army { sum += unit.x + unit.y + unit.energy + unit.hp + unit.xp * unit.team; }
    sum
}
