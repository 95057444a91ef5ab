// How many times the shop's list is made.
export let size = 200;

const KINDS = ["sword", "shield", "potion", "scroll"];

let noise = 12345;

fn update(dt) {
    print("start");
    let checksum = pipeline(this.size);
    print("end");
    print(checksum);
}

fn roll(sides) {
    this.noise = this.noise * 48271 % 2147483647;
    this.noise % sides
}

// Filters, prices, sorts and sums up a shop's wares.
fn pipeline(visits) {
    let wares = [];
    for id in 0..1000 {
        wares.push(#{ id: id, kind: KINDS[roll(4)], level: roll(50), price: 10 + roll(990), weight: 1 + roll(20) });
    }
    let sum = 0;
    for visit in 0..visits {
        let level = 20 + roll(30);
        let unwanted = KINDS[visit % 4];
        let markup = 100 + roll(50);
        let offers = wares
            .filter(|ware| ware.level <= level && ware.kind != unwanted)
            .map(|ware| #{ id: ware.id, cost: ware.price * markup / 100 + ware.weight });
        offers.sort(|a, b| if a.cost == b.cost { a.id - b.id } else { a.cost - b.cost });
        sum += offers.reduce(|hash, offer| (hash * 31 + offer.id + offer.cost) % 1000003, 0);
    }
    sum
}
