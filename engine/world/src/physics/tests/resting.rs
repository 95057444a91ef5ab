//! A crowd whose areas rest, against its twin in which all are heeded from the start.

use std::collections::BTreeSet;

use super::judge::Dice;
use super::*;
use crate::Area;

/// Half the width of the world, in pixels.
const REACH: f64 = 150.0;
const BODIES: usize = 300;

/// Twins throw the same dice, so they go alike for as long as they hear alike.
struct Twin {
    dice: Dice,
    world: World,
    may_rest: bool,
    bodies: Vec<NodeId>,
    heeded: BTreeSet<NodeId>,
    /// Signals and answers.
    heard: Vec<String>,
    unheard: usize,
}

impl Twin {
    fn play(seed: u64, may_rest: bool) -> Self {
        let (world, bodies, heeded, heard) = Default::default();
        let mut twin = Self { dice: Dice::new(seed), world, may_rest, bodies, heeded, heard, unheard: 0 };
        (0..BODIES).for_each(|_| twin.add());
        (0..12).for_each(|_| twin.tick());
        twin
    }

    fn add(&mut self) {
        let node_type = if self.dice.below(6) == 0 { NodeType::CharacterMover } else { NodeType::Area };
        let body = self.world.add(node_type, self.dice.point(REACH), circle(self.dice.between(0.5, 14.0)));
        self.bodies.push(body);
        if !self.may_rest {
            self.world.physics.heed(&mut self.world.tree, body);
        }
    }

    fn pick(&mut self) -> NodeId {
        self.bodies[self.dice.below(self.bodies.len() as u32) as usize]
    }

    fn take(&mut self) -> NodeId {
        self.bodies.swap_remove(self.dice.below(self.bodies.len() as u32) as usize)
    }

    fn ask(&mut self, node: NodeId) {
        if let Ok(inside) = self.world.physics.overlapping(&mut self.world.tree, node) {
            self.heeded.insert(node);
            self.heard.push(format!("{node:?} holds {inside:?}"));
        }
    }

    /// Something that a script might do.
    fn act(&mut self) {
        let (node, (near, far)) = (self.pick(), (self.dice.point(7.0), self.dice.point(60.0)));
        let World { tree, physics, .. } = &mut self.world;
        let is_area = tree.data::<Area>(node).is_some();
        match self.dice.below(60) {
            0 => self.ask(node),
            1 => self.add(),
            2 => {
                let gone = self.take();
                self.world.tree.remove(gone);
            }
            3 | 4 => tree.body_mut(node).unwrap().layers = self.dice.below(4).into(),
            5 | 6 => tree.body_mut(node).unwrap().mask = self.dice.below(4).into(),
            7 if is_area => tree.change::<Area>(node).senses_walls ^= true,
            8..12 => {
                let shape = tree.children(node).next().unwrap();
                tree.change::<CollisionShape>(shape).radius = self.dice.between(0.5, 14.0);
            }
            12..16 => tree.teleport(node, far).unwrap(),
            16..24 => physics.sync(tree),
            way => {
                let motion = if way < 36 { far } else { near };
                if is_area { self.world.shift(node, motion) } else { self.world.slide(node, motion / DT) }
            }
        }
    }

    fn emit(&mut self) {
        while let Some(signal) = self.world.physics.next_signal() {
            let (Signal::Entered { area, node } | Signal::Exited { area, node }) = signal else { continue };
            if !self.heeded.contains(&area) {
                self.unheard += 1;
                continue;
            }
            self.heard.push(format!("{signal:?}"));
            match self.dice.below(12) {
                0 => self.ask(node),
                1..4 => self.act(),
                _ => {}
            }
        }
    }

    fn tick(&mut self) {
        self.world.tree.begin_tick();
        (0..200).for_each(|_| self.act());
        self.world.physics.finish_tick(&mut self.world.tree, DVec2::ZERO, DT);
        self.emit();
        for _ in 0..6 {
            let (leaving, other) = (self.take(), self.pick());
            self.world.physics.exits_before_free(&self.world.tree, leaving);
            self.emit();
            self.ask(if self.heard.len().is_multiple_of(2) { leaving } else { other });
            self.world.tree.remove(leaving);
            self.add();
        }
    }
}

#[test]
fn no_game_can_tell_that_areas_rest() {
    for seed in 0..12 {
        let [resting, awake] = [true, false].map(|may_rest| Twin::play(seed, may_rest));
        for (index, (rested, expected)) in resting.heard.iter().zip(&awake.heard).enumerate() {
            assert_eq!(rested, expected, "seed {seed}, line {index}");
        }
        assert_eq!(resting.heard.len(), awake.heard.len(), "seed {seed}");
        assert!(
            resting.heard.len() > 500 && resting.unheard * 2 < awake.unheard,
            "seed {seed} tests too little"
        );
    }
}
