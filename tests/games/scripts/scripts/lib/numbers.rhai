const BASE = 10;

fn scaled(number) { number * BASE }
