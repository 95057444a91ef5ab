use super::*;
use crate::support::aseprite as writer;

/// Square frames of one colour each, which last 6 ticks, 12, 18 and so on. They all have that tag.
fn aseprite(side: u16, colors: &[Pixel], tag: &str) -> Vec<u8> {
    let cel = writer::CelSpec { size: [side; 2], ..writer::CelSpec::on(0) };
    let frame = |color: &Pixel| vec![cel.compressed(&color.repeat(usize::from(side * side)))];
    let mut frames: Vec<_> = colors.iter().map(frame).collect();
    let tags = writer::tags(&[(tag, [0, colors.len() as u16 - 1, 0, 0])]);
    frames[0].splice(..0, [writer::LayerSpec::PLAIN.chunk(), tags]);
    writer::FileSpec { size: [side; 2], ..writer::FileSpec::DOT }.write(&frames)
}

const TAGGED: &str = "
    [Hero]
    type = 'AnimatedSprite'
    texture = 'assets/hero.ase'
    animation = 'walk'
    position = [16, 16]
    [Portrait]
    type = 'Sprite'
    texture = 'assets/hero.ase'
    position = [48, 16]";

#[test]
fn an_aseprite_file_plays_and_a_plain_sprite_shows_its_first_frame() {
    let mut rig = Rig::new(TAGGED, "", &[("hero.ase", aseprite(4, &[RED, GREEN, BLUE], "walk"))]);
    for (ticks, color) in [(0, RED), (5, RED), (1, GREEN), (11, GREEN), (1, BLUE), (17, BLUE), (1, RED)] {
        let picture = rig.step(ticks).picture();
        assert_eq!(
            [picture.pixel(14, 14), picture.pixel(13, 14), picture.pixel(46, 14)],
            [color, BLACK, RED]
        );
    }
}

#[test]
fn a_save_brings_any_size_and_frame_count_and_a_broken_one_changes_nothing() {
    let mut rig = Rig::new(TAGGED, "", &[("hero.ase", aseprite(4, &[RED, GREEN, BLUE], "walk"))]);
    assert_eq!(rig.step(20).bounds(BLUE), Some([14, 14, 4, 4]));
    let two = aseprite(10, &[WHITE, GREEN], "walk");
    rig.save("hero.ase", &two[..200]);
    assert!(rig.problems().contains("the file ends before the image does"), "{}", rig.problems());
    assert_eq!(rig.step(1).bounds(BLUE), Some([14, 14, 4, 4]));

    rig.save("hero.ase", two);
    assert_eq!(rig.bounds(WHITE), Some([11, 11, 42, 10]));
    assert_eq!(rig.step(6).bounds(GREEN), Some([11, 11, 10, 10]));
    assert_eq!(rig.problems(), "");

    rig.save("hero.ase", aseprite(2, &[RED, GREEN], "walks"));
    assert_eq!(rig.step(9).bounds(RED), Some([15, 15, 34, 2]));
    assert!(rig.problems().contains("did you mean `walks`?"), "{}", rig.problems());
}

fn grid(rest: &str) -> String {
    format!("[A]\ntype = 'AnimatedSprite'\ntexture = 'assets/a.png'\nposition = [8, 8]\n{rest}")
}

#[test]
fn a_grid_is_cut_in_rows_and_region_and_flip_apply_to_each_frame() {
    let sheet =
        Image::from_fn(9, 8, |x, y| if x >= 4 && y >= 4 { [RED, GREEN][x as usize / 2 % 2] } else { WHITE });
    let scene = |rest| {
        grid(&format!("frame_size = [4, 4]\nanimations = {{ default = {{ frames = [0, 3] }} }}\n{rest}"))
    };
    let mut rig = Rig::new(&scene(""), "", &[("a.png", sheet.encode_png())]);
    assert_eq!(rig.bounds(WHITE), Some([6, 6, 4, 4]));
    assert_eq!([rig.step(6).bounds(RED), rig.bounds(WHITE)], [Some([6, 6, 2, 4]), None]);
    rig.save_scene(&scene("flip_x = true\nregion = [0, 0, 4, 2]"));
    assert_eq!([rig.bounds(GREEN), rig.bounds(RED)], [Some([6, 7, 2, 2]), Some([8, 7, 2, 2])]);
}

#[test]
fn what_does_not_fit_the_image_is_an_error_at_its_line() {
    for (rest, line, cause) in [
        ("frame_size = [9, 9]", 6, "larger than the image, which is 8 x 4"),
        ("animations = { a = { frames = [1] } }", 6, "`frame_size` cuts it into frames"),
        ("frame_size = [4, 4]\nanimations = { a = { frames = [2] } }", 7, "frames are 0 to 1"),
        ("animations = { walk = { frames = [0] } }\nanimation = 'wakl'", 7, "did you mean `walk`?"),
        ("animations = { a = { frames = [0], looped = true }, b = 3 }", 6, "in `b`, expected a table"),
        ("animations = { a = { frames = [0], fps = 0 } }", 6, "above 0"),
        ("animations = { a = { frames = [] } }", 6, "at least one frame"),
    ] {
        let problems = Rig::new(&grid(rest), "", &[("a.png", strip(4, 4, &[RED, GREEN]))]).problems();
        assert!(problems.contains(cause) && problems.contains(&format!("{SCENE}:{line}:")), "{problems}");
    }
}

#[test]
fn formats_are_known_by_content_and_share_one_draw_call() {
    let samples = crate::support::repository().join("engine/assets/src/image/samples");
    let sample = |name| std::fs::read(samples.join(name)).unwrap();
    let files = [
        ("0.png", sample("baseline.jpg")),
        ("1.png", sample("lossy.webp")),
        ("2.png", aseprite(8, &[RED], "a")),
        ("3.png", strip(8, 8, &[RED])),
    ];
    let script = "fn ready() { for i in 0..40 {
        let texture = `assets/${i % 4}.png`;
        this.add(\"Sprite\", #{ texture: texture, origin: vec2(0, 0), position: vec2(i % 4 * 16, 0) });
    } }";
    let (picture, stats) = Rig::new("", script, &files).step(1).draw(1.0);
    assert_eq!(stats.draw_calls, 1);
    assert!([2, 18, 34, 50].into_iter().all(|x| matches!(picture.pixel(x, 2), [250..=255, 0..6, 0..6, 255])));
}

#[test]
fn a_crowd_from_one_scene_is_drawn_as_if_each_were_alone() {
    let files = [
        ("a.png", strip(2, 3, &[RED, GREEN])),
        ("dot.toml", "type = 'Sprite'\ntexture = 'assets/a.png'\nscale = [1.5, 1]\nrotation = 0.3".into()),
    ];
    let script = |edit: &str| {
        format!(
            "
        fn ready() {{ for i in 0..24 {{ let dot = this.Crowd.instantiate(\"assets/dot.toml\"); {edit} }} }}
        fn update(dt) {{
            let dots = this.Crowd.children;
            for (dot, i) in dots {{ dot.position = vec2(i % 8 * 7 + time.tick, i / 8 * 8); }}
            dots[3].rotation = 0.3 + time.tick % 2;
            dots[4].z = -1;
            dots[5].blend = \"add\";
            dots[6].flip_x = true;
            dots[9].tint = color(\"#808080\");
            dots[12].visible = false;
            dots[15].scale.y = 2;
            if time.tick == 1 {{ dots[18].instantiate(\"assets/dot.toml\", #{{ position: vec2(0, 3) }}); }}
        }}"
        )
    };
    let scene = "[Crowd]\nposition = [3.3, 4]\nrotation = 0.1";
    // An edit, even one that is undone, keeps a node from sharing its data with its siblings.
    let [mut shared, mut alone] =
        ["", "dot.flip_y = true; dot.flip_y = false;"].map(|edit| Rig::new(scene, &script(edit), &files));
    for _ in 0..3 {
        shared.step(1).draw(0.4);
        alone.step(1).draw(0.4);
        assert_eq!((shared.list.quads().len(), shared.list.quads()), (24, alone.list.quads()));
    }
}

#[test]
fn a_line_is_drawn_anew_when_its_points_or_its_width_change() {
    let script = "fn update(dt) {
        if time.tick == 1 { this.Rope.points = [vec2(8, 16), vec2(40, 16)]; } else { this.Rope.width = 8; }
    }";
    let mut rig = Rig::new("[Rope]\ntype = 'Line'\npoints = [[8, 16], [24, 16]]", script, &[]);
    assert_eq!(rig.bounds(WHITE), Some([8, 14, 16, 4]));
    assert_eq!(rig.step(1).bounds(WHITE), Some([8, 14, 32, 4]));
    assert_eq!(rig.step(1).bounds(WHITE), Some([8, 12, 32, 8]));
}
