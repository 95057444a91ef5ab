export let door = node_path("../Door");
export let others = [node_path("")];
export let loot = file("assets/coin.toml");

fn pull() { this.door.visible = false; }
