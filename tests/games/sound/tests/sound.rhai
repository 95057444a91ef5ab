// It lasts 0.105 seconds: a little over 6 ticks.
const BEEP = "assets/beep.wav";

fn test_an_effect_lasts_as_long_as_its_file_at_its_pitch() {
    let plain = audio.play(BEEP);
    let slow = audio.play(BEEP, #{ pitch: 0.5 });
    step(6);
    assert(plain.playing);
    step(1);
    assert(!plain.playing && slow.playing);
    step(6);
    assert(!slow.playing);
    slow.volume = 1;
    slow.stop();
}

fn test_music_outlasts_the_scene_and_a_loop_does_not() {
    let music = audio.music(BEEP);
    let hum = scene.hum();
    step(30);
    assert(hum.playing);
    restart_scene();
    step(1);
    assert(!hum.playing && music.playing);
    assert_eq(audio.music("./assets/beep.wav"), music);
    assert_eq(audio.current_music, BEEP);
    audio.stop_effects();
    assert(music.playing);
    audio.music("assets/tone.ogg", #{ fade: 1 });
    assert(!music.playing);
    audio.stop_music();
    assert_eq(audio.current_music, ());
}

fn test_the_oldest_effect_makes_room() {
    let hum = scene.hum();
    let sounds = [];
    for n in 0..64 { sounds.push(audio.play(BEEP)); }
    assert(hum.playing && !sounds[0].playing && sounds[1].playing);
}

fn test_a_flood_of_effects_spares_another_bus_and_another_file() {
    let line = audio.play(BEEP, #{ bus: "voice", volume: 0.5 });
    let jingle = audio.play("assets/tone.ogg");
    for n in 0..200 { audio.play(BEEP); }
    assert(line.playing && jingle.playing);
}

fn test_the_least_audible_effect_makes_room() {
    let first = audio.play(BEEP);
    audio.set_volume("muted", 0);
    let faint = [#{ bus: "muted" }, #{ position: vec2(100000, 0) }, #{ volume: 0.1 }].map(|it| audio.play(BEEP, it));
    for n in 0..63 { audio.play(BEEP); }
    assert(faint.all(|sound| !sound.playing));
    assert(!audio.play(BEEP, #{ volume: 0.5 }).playing);
    assert(first.playing);
}

fn test_volumes_are_brought_into_range() {
    assert_eq(audio.volume("music"), 1.0);
    audio.set_volume("music", -0.1);
    assert_eq(audio.volume("Music"), 0.0);
    assert_eq(audio.play(BEEP, #{ volume: 9 }).volume, 4.0);
}
