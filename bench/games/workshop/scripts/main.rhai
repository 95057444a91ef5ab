// How many orders come in.
export let size = 32000;

const RECIPES = #{
    plank: #{ log: 1 },
    ingot: #{ ore: 2, coal: 1 },
    nail: #{ ingot: 1 },
    cord: #{ fibre: 3 },
    leather: #{ hide: 2, salt: 1 },
    handle: #{ plank: 1, leather: 1 },
    sword: #{ ingot: 3, handle: 1 },
    bow: #{ plank: 2, cord: 2 },
    shield: #{ plank: 4, nail: 2, leather: 1 },
    cart: #{ plank: 8, nail: 6, cord: 1, handle: 2 },
};
const GOODS = ["sword", "bow", "shield", "cart", "handle"];
const PRICES = #{ log: 2, ore: 5, coal: 3, fibre: 1, hide: 4, salt: 2 };

let noise = 12345;

fn update(dt) {
    print("start");
    let checksum = workshop(this.size);
    print("end");
    print(checksum);
}

fn roll(sides) {
    this.noise = this.noise * 48271 % 2147483647;
    this.noise % sides
}

// How much of each raw material goes into that many of an item.
fn materials(item, count) {
    let needs = #{};
    if item !in RECIPES {
        needs[item] = count;
        return needs;
    }
    let recipe = RECIPES[item];
    for part in recipe.keys() {
        let inner = materials(part, recipe[part] * count);
        for raw in inner.keys() { needs[raw] = (needs[raw] ?? 0) + inner[raw]; }
    }
    needs
}

// Crafts goods to order from nested recipes, and buys what the stock lacks.
fn workshop(orders) {
    let stock = #{};
    let spent = 0;
    for order in 0..orders {
        let item = GOODS[roll(GOODS.len())];
        let needs = materials(item, 1 + roll(4));
        for raw in needs.keys() {
            let left = (stock[raw] ?? 0) - needs[raw];
            while left < 0 {
                left += 25;
                spent += 25 * PRICES[raw];
            }
            if left == 0 { stock.remove(raw); } else { stock[raw] = left; }
        }
    }
    for left in stock.values() { spent -= left; }
    spent
}
