// How many rounds are fought.
export let size = 600;

const ROLES = ["knight", "archer", "healer"];

fn update(dt) {
    print("start");
    let checksum = battle(this.size);
    print("end");
    print(checksum);
}

fn recruit(id) {
    #{ id: id, team: id % 2, role: ROLES[id % 3], hp: 40 + id % 17, speed: id * 7 % 23, effects: [] }
}

// Turn-based combat among forty units, kept as maps in an array.
fn battle(rounds) {
    let units = [];
    for id in 0..40 { units.push(recruit(id)); }
    let recruited = units.len();
    let score = 0;
    for round in 0..rounds {
        units.sort(|a, b| if a.speed == b.speed { a.id - b.id } else { b.speed - a.speed });
        for i in 0..units.len() {
            let unit = units[i];
            if unit.hp <= 0 { continue; }
            let side = if unit.role == "healer" { unit.team } else { 1 - unit.team };
            let target = units.index_of(|other| other.team == side && other.hp > 0);
            if target < 0 { continue; }
            switch unit.role {
                "knight" => units[target].hp -= 9,
                "archer" => units[target].effects.push(#{ damage: 2, turns: 3 }),
                _ => units[target].hp = min(units[target].hp + 4, 60),
            }
        }
        for i in 0..units.len() {
            units[i].hp -= units[i].effects.reduce(|sum, effect| sum + effect.damage, 0);
            for k in 0..units[i].effects.len() { units[i].effects[k].turns -= 1; }
            units[i].effects.retain(|effect| effect.turns > 0);
        }
        units = units.filter(|unit| unit.hp > 0);
        score += units.map(|unit| unit.hp).reduce(|sum, hp| sum + hp, 0);
        while units.len() < 40 {
            units.push(recruit(recruited));
            recruited += 1;
        }
    }
    score + recruited
}
