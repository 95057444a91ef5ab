let hp = 0;
let shown = 0;

fn ready() { this.watch("hp", |hp| this.shown += hp); }
