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

fn test_a_paused_sound_keeps_its_place_and_can_be_moved() {
    let beep = audio.play(BEEP);
    step(3);
    beep.paused = true;
    step(60);
    assert(beep.playing && beep.paused);
    assert_near(beep.seconds, 0.05, 1e-9);
    beep.seconds = -1;
    beep.paused = false;
    step(6);
    assert(beep.playing);
    rewind(10);
    assert(beep.paused);
    assert_near(beep.seconds, 0.05, 1e-9);
    let late = audio.play(BEEP, #{ seconds: 9 });
    step(1);
    assert(!late.playing);
}

fn test_music_goes_back_to_its_loop_start() {
    // It lasts half a second.
    let music = audio.music("assets/tone.ogg", #{ loop_start: 0.3 });
    step(33);
    assert_near(music.seconds, 0.35, 1e-9);
    music.seconds = 0.85;
    assert_near(music.seconds, 0.45, 1e-9);
}

fn test_a_bus_keeps_its_effects() {
    assert_eq([audio.low_pass("music"), audio.reverb("music")], [20000.0, 0.0]);
    step(1);
    audio.set_low_pass("Music", 0);
    audio.set_reverb("music", 3, 2);
    step(1);
    assert_eq([audio.low_pass("music"), audio.reverb("music"), audio.volume("music")], [20.0, 1.0, 1.0]);
    rewind(2);
    assert_eq(audio.reverb("music"), 0.0);
}
