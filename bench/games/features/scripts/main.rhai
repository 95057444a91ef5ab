// Makes many of each feature in turn, and uses each of them in every tick. It prints a line between the stages.

import "scripts/controls" as controls;
import "scripts/drawing" as drawing;
import "scripts/functions" as functions;
import "scripts/world" as world;

const TICKS = 20;

// How many of each.
export let size = 200;

fn ready() { play(); }

// A feature is its name, what makes their common parent, what makes one of them, and what is done to one in a tick.
fn play() {
    for feature in drawing::features() + controls::features() + world::features() + functions::features() {
        let holder = this.add("Node");
        await 0;
        print(feature[0]);
        let parent = feature[1].call(holder, this.size);
        let items = [];
        for i in 0..this.size { items.push(feature[2].call(parent, vec2(i * 37 % 900, i * 53 % 500), i)); }
        await 0;
        print("made");
        let work = feature[3];
        for tick in 0..TICKS {
            for item in items { work.call(item, tick); }
            await 0;
        }
        print("used");
        holder.free();
        await 0;
        await 0;
        print("freed");
    }
    quit();
}
