// Shows the run's numbers, which it watches so that no other script has to tell it.

const HEART_SIZE = 12;

fn ready() {
    this.Depth.text = `Floor ${Run.depth}`;
    Run.watch("coins", |coins| this.Coins.text = coins);
    Run.watch("score", |score| this.Score.text = to_padded(score, 5));
}

fn show_boss(boss) {
    this.Boss.visible = true;
    boss.watch("health", |health| this.Boss.value = health / boss.full_health);
    await || !boss.alive;
    this.Boss.visible = false;
}

fn draw(canvas) {
    for i in 0..Run.max_hearts {
        let left = if i < Run.hearts { 0 } else { HEART_SIZE };
        let region = [left, 0, HEART_SIZE, HEART_SIZE];
        canvas.texture(vec2(14 + i * HEART_SIZE, 11), "assets/art/hearts.png", #{ region: region });
    }
}
