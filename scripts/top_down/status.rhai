// Draws the hero's hearts, gems and key in a row, and makes its panel as wide as that.

// The pictures in hud_icons.png, from the left.
const HEART = 0;
const LOST_HEART = 1;
const GEM = 2;
const KEY = 3;

fn draw(canvas) {
    let life = scene.Player.Life;
    let x = 26.0;
    for heart in 0..life.max_hearts {
        icon(canvas, x, if heart < life.hearts { HEART } else { LOST_HEART });
        x += 36.0;
    }
    icon(canvas, x + 8.0, GEM);
    canvas.text(vec2(x + 28.0, 9), `${scene.gems}/${scene.gems_seen}`, 20, color("#a8f8f0"));
    if scene.has_key { icon(canvas, x + 112.0, KEY); }
    this.size.x = x + if scene.has_key { 142.0 } else { 88.0 };
}

fn icon(canvas, x, picture) {
    canvas.texture(vec2(x, 22), "assets/art/hud_icons.png", #{ region: [picture * 42, 0, 42, 36] });
}
