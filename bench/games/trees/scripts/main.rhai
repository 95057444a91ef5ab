// How many trees are grown.
export let size = 100;

const DEPTH = 12;

fn update(dt) {
    print("start");
    let checksum = trees(this.size);
    print("end");
    print(checksum);
}

// A leaf is `[weight]`, and a branch is `[weight, left, right]`.
fn grow(weight, depth) {
    if depth == 0 { return [weight]; }
    [weight, grow((weight * 3 + 1) % 101, depth - 1), grow((weight * 5 + 2) % 103, depth - 1)]
}

fn weigh(tree) {
    if tree.len() == 1 { tree[0] } else { tree[0] + weigh(tree[1]) + weigh(tree[2]) }
}

// Makes, walks and drops binary trees, while a larger one stays alive.
fn trees(count) {
    let elder = grow(1, DEPTH + 2);
    let sum = 0;
    for i in 0..count { sum += weigh(grow(i, DEPTH)); }
    sum + weigh(elder)
}
