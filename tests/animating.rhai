fn test_it_walks_above_ten_pixels_a_second_and_idles_below() {
    let player = scene.Player;
    let seen = [];
    press("d");
    for tick in 0..60 {
        if tick == 20 { release("d"); }
        step(1);
        assert_eq(player.Sprite.animation, if player.velocity.length() > 10.0 { "walk" } else { "idle" });
        seen.push(player.Sprite.animation);
    }
    assert_eq([seen[0], seen[59]], ["walk", "idle"]);
}

fn test_the_script_works_with_a_plain_sprite() {
    let walker = scene.add("CharacterMover", #{ script: "scripts/top_down.rhai", position: vec2(480, 330) });
    walker.add("Sprite", #{ name: "Sprite", texture: "assets/art/hero.png" });
    walker.add("CollisionShape", #{ shape: "circle", radius: 4 });
    press("a");
    step(5);
    assert(walker.position.x < 480.0);
    assert_eq(walker.Sprite.scale.x, -1.0);
}
