// Reaches through children, in loops, which are compiled at once.

let count = 0;

fn nudge(other) {
    for turn in 0..3 {
        this.Arm.Hand.position.x += 1;
        this.Arm.visible = this.Arm.Hand.position.x < 0;
        other.Arm.count += 2;
        scene.position.y += other.Arm.count;
    }
}
