// How many hours pass.
export let size = 3200;

let noise = 12345;
let villagers = [];
let granary = 100;

fn update(dt) {
    print("start");
    let checksum = village(this.size);
    print("end");
    print(checksum);
}

fn roll(sides) {
    this.noise = this.noise * 48271 % 2147483647;
    this.noise % sides
}

fn selector(children) { #{ kind: "selector", children: children } }
fn in_order(children) { #{ kind: "sequence", children: children } }
fn inverted(child) { #{ kind: "inverter", child: child } }
fn condition(test) { #{ kind: "condition", test: test } }
fn action(work) { #{ kind: "action", work: work } }

// Runs a node of the behaviour tree for one villager, and says whether it succeeded.
fn behave(node, who) {
    switch node.kind {
        "selector" => {
            for child in node.children { if behave(child, who) { return true; } }
            false
        }
        "sequence" => {
            for child in node.children { if !behave(child, who) { return false; } }
            true
        }
        "inverter" => !behave(node.child, who),
        "condition" => node.test.call(this.villagers[who]),
        "action" => {
            let work = node.work;
            work.call(who)
        }
    }
}

// Fails until the villager is there.
fn walk_to(place) {
    action(|who| {
        let away = place - this.villagers[who].at;
        this.villagers[who].at += clamp(away, -3, 3);
        away == 0
    })
}

fn errand(test, place, work) {
    in_order([test, selector([inverted(walk_to(place)), action(work)])])
}

fn eat(who) {
    if this.granary == 0 { return false; }
    this.granary -= 1;
    this.villagers[who].hunger = roll(10);
    true
}

fn rest(who) {
    this.villagers[who].energy += 40 + roll(20);
    true
}

fn sell(who) {
    this.villagers[who].gold += this.villagers[who].load * (1 + roll(3));
    this.villagers[who].load = 0;
    this.granary += 2;
    true
}

fn farm(who) {
    this.villagers[who].load += 1;
    this.villagers[who].energy -= 3;
    true
}

// A hundred villagers live by one behaviour tree, whose leaves are closures.
fn village(hours) {
    let routine = selector([
        errand(condition(|villager| villager.hunger > 60), 0, eat),
        errand(condition(|villager| villager.energy < 10), 4, rest),
        errand(condition(|villager| villager.load >= 12), 9, sell),
        errand(inverted(condition(|villager| villager.hunger > 90)), 17, farm),
    ]);
    for i in 0..100 {
        this.villagers.push(#{ at: roll(20), hunger: roll(60), energy: roll(100), load: 0, gold: 0 });
    }
    let busy = 0;
    for hour in 0..hours {
        for who in 0..this.villagers.len() {
            this.villagers[who].hunger += 1;
            if behave(routine, who) { busy += 1; }
        }
    }
    this.villagers.reduce(|sum, villager| sum + villager.gold + villager.at, busy + this.granary)
}
