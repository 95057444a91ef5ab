import "tests/common" as common;

fn stand_at_a_ware() {
    let ware = common::enter("scripts/rooms/shop.rhai").Wares.children[0];
    scene.Actors.Player.teleport(ware.global_position);
    step(2);
    ware
}

fn test_buying_takes_coins_and_gives_the_upgrade() {
    let ware = stand_at_a_ware();
    let upgrade = ware.upgrade;
    let stat = upgrade.adds.keys()[0];
    Run.hearts = 1;
    Run.coins = upgrade.price + 3;
    let before = Run.get(stat);
    common::tap("e");
    assert(!ware.alive);
    assert_eq(Run.coins, 3);
    assert_eq(Run.get(stat), before + upgrade.adds[stat]);
}

fn test_nothing_is_sold_without_coins() {
    let ware = stand_at_a_ware();
    common::tap("e");
    assert(ware.alive);
}
