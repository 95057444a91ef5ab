// A state machine that reads, calls and signals other nodes.

let prey = ();
let state = "rest";
let wait = 5;
let hp = 1000;

fn update(dt) {
    switch this.state {
        "rest" => {
            this.wait -= 1;
            if this.wait <= 0 { enter("chase", 20); }
        }
        "chase" => {
            this.position += (this.prey.position - this.position).normalized() * 60.0 * dt;
            this.wait -= if this.prey.state == "rest" { 2 } else { 1 };
            if this.wait <= 0 { enter("strike", 3 + this.prey.hp % 4); }
        }
        "strike" => {
            this.prey.hurt(1 + this.hp % 3);
            this.wait -= 1;
            if this.wait <= 0 { enter("rest", 4 + this.hp % 5); }
        }
    }
}

fn enter(state, ticks) {
    this.state = state;
    this.wait = ticks;
}

fn hurt(damage) {
    this.hp -= damage;
    this.emit("struck", damage);
}
