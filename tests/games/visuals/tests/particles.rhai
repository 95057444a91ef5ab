fn test_the_rate_and_lifetime_set_how_many_are_alive() {
    let sparks = scene.Sparks;
    sparks.emitting = true;
    step(20);
    assert_eq(sparks.particle_count, 10);
    step(100);
    assert_eq(sparks.particle_count, 15);
    sparks.emitting = false;
    step(30);
    assert_eq(sparks.particle_count, 0);
}

fn test_a_burst_lives_by_game_time() {
    let sparks = scene.Sparks;
    sparks.burst(40);
    assert_eq(sparks.particle_count, 40);
    time.paused = true;
    step(60);
    time.paused = false;
    time.scale = 0.5;
    step(59);
    assert_eq(sparks.particle_count, 40);
    step(1);
    assert_eq(sparks.particle_count, 0);
}

fn test_past_the_limit_the_oldest_give_way() {
    let sparks = scene.Sparks;
    sparks.burst(15000);
    step(15);
    sparks.burst(15000);
    assert_eq(sparks.particle_count, 20000);
    step(15);
    assert_eq(sparks.particle_count, 15000);
}

fn test_preprocess_fills_an_emitter_in_its_first_tick() {
    let embers = scene.add("Particles", #{ rate: 10, lifetime: 2, preprocess: 5 });
    step(1);
    assert_eq(embers.particle_count, 20);
    step(60);
    assert_eq(embers.particle_count, 20);
}
