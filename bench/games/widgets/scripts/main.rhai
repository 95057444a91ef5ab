// A shop's list, of four controls to a row, in a Scroll.

const WARM_UP = 20;
const FRAMES = 100;
const GOODS = ["Sword", "Old shield", "Potion of healing", "Rope", "Lantern"];

// How many controls.
export let size = 2000;
// What each frame does: "build" the list anew, "lay out" it at another width, "change" its texts, or "scroll".
export let work = "build";

let ticks = 0;
let view = ();
let list = ();

fn ready() {
    this.view = this.add("Scroll", #{ size: vec2(600, 500) });
    build();
}

fn build() {
    if this.list != () { this.list.free(); }
    this.list = this.view.add("Column");
    for i in 0..this.size / 4 {
        let row = this.list.add("Row");
        row.add("Label", #{ text: `${GOODS[i % 5]} ${i}`, wrap: false, expand: true });
        row.add("Checkbox", #{ text: "Keep" });
        row.add("Button", #{ text: `Buy for ${i % 90 + 10}` });
    }
}

fn update(dt) {
    if this.ticks == WARM_UP { print("start"); }
    if this.ticks == WARM_UP + FRAMES {
        print("end");
        // It counts the controls of the rows that lie below one another.
        let rows = this.list.children;
        print(4 * rows.filter(|row, i| i == 0 || row.global_position.y > rows[i - 1].global_position.y).len());
    }
    switch this.work {
        "build" => build(),
        "lay out" => this.view.size.x = 600 + this.ticks,
        "change" => for (row, i) in this.list.children {
            let cells = row.children;
            cells[0].text = `${GOODS[(i + this.ticks) % 5]} ${i + this.ticks}`;
            cells[1].checked = (i + this.ticks) % 2 == 0;
            cells[2].text = `Buy for ${(i + this.ticks) % 990 + 10}`;
        },
        "scroll" => this.view.scroll.y = this.ticks * 97,
    }
    this.ticks += 1;
}
