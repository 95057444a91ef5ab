// How many items to pick up.
export let size = 300000;

fn update(dt) {
    print("start");
    let checksum = inventory(this.size);
    print("end");
    print(checksum);
}

// The worth of a bag of 500 kinds of item.
fn inventory(n) {
    let bag = #{};
    for i in 0..n {
        let key = `item_${i * 7 % 500}`;
        if key in bag {
            bag[key].count += 1;
        } else {
            bag[key] = #{ count: 1, price: i % 13 };
        }
    }
    let sum = 0;
    for item in bag.values() { sum += item.count * item.price; }
    sum
}
