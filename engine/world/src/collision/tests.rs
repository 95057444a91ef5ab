use glam::{DAffine2, DVec2, dvec2};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::*;

fn between(random: &mut Pcg32, low: f64, high: f64) -> f64 {
    low + (high - low) * f64::from(random.next_u32()) / 2f64.powi(32)
}

fn hulls(shape: Shape, transform: DAffine2) -> Vec<Hull> {
    let mut hulls = Vec::new();
    shape.geometry().unwrap().hulls(&transform, |hull| hulls.push(hull));
    hulls
}

fn area(points: &[DVec2]) -> f64 {
    points.iter().zip(points.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum::<f64>().abs() / 2.0
}

#[test]
fn a_sweep_ends_where_the_gap_is_zero_for_every_pair_of_shapes() {
    let (triangle, line) =
        ([dvec2(-5.0, -4.0), dvec2(9.0, 0.0), dvec2(-3.0, 6.0)], [dvec2(-7.0, -2.0), dvec2(7.0, 2.0)]);
    let shapes = [
        Shape::Circle { radius: 5.0 },
        Shape::Rectangle { size: dvec2(12.0, 6.0) },
        Shape::Capsule { radius: 3.0, height: 14.0 },
        Shape::Polygon(&triangle),
        Shape::Segments(&line),
    ];
    let transforms = [(DVec2::ONE, 0.0), (dvec2(-1.0, 1.0), 0.7), (dvec2(2.0, -0.5), 2.1)]
        .map(|(scale, angle)| DAffine2::from_scale_angle_translation(scale, angle, DVec2::ZERO));
    let all: Vec<_> = shapes
        .iter()
        .flat_map(|&shape| transforms.map(|transform| hulls(shape, transform)))
        .flatten()
        .collect();
    let mut random = Pcg32::new(1, 1);
    for (moving, fixed) in all.iter().flat_map(|moving| all.iter().map(move |fixed| (moving, fixed))) {
        let moving = &moving.clone().inflated(if moving.half_thickness() < 0.1 { 0.1 } else { 0.0 });
        for _ in 0..4 {
            let direction = DVec2::from_angle(between(&mut random, 0.0, 7.0));
            let impact = HullPair::new(moving, fixed, direction * -100.0).sweep(direction, 100.0).unwrap();
            let touching = HullPair::new(moving, fixed, direction * (impact.distance - 100.0));
            assert!(touching.separation().distance.abs() < 1e-8);
            assert!(touching.clearance(impact.normal).abs() < LINEAR_SLOP, "the normal parts the two");
            let point = touching.contact_point(impact.normal);
            assert!(HullPair::new(Hull::point(), fixed, point).separation().distance.abs() < 0.05);
            assert!(
                touching.sweep(impact.normal, 9.0).is_none()
                    && touching.sweep(impact.normal.perp(), 9.0).is_none()
            );
            let sunk =
                HullPair::new(moving, fixed, direction * (impact.distance - 100.0) - impact.normal * 0.05);
            assert!((sunk.exit_distance(impact.normal) - 0.05).abs() < LINEAR_SLOP);
        }
    }
}

#[test]
fn the_parts_of_a_polygon_are_convex_and_add_up_to_it() {
    let mut random = Pcg32::new(2, 1);
    for count in (4..60).chain([1000]) {
        // A skyline on whole numbers, which gives many collinear points.
        let mut points = vec![dvec2(f64::from(count), -1.0), dvec2(0.0, -1.0)];
        for column in 0..count {
            let height = between(&mut random, 0.0, 4.0).floor();
            points.extend([dvec2(f64::from(column), height), dvec2(f64::from(column + 1), height)]);
        }
        let angle = f64::from(count % 3);
        points.iter_mut().for_each(|point| *point = DVec2::from_angle(angle).rotate(*point));
        let parts = hulls(Shape::Polygon(&points), DAffine2::from_scale(dvec2(-1.0, 1.0)));
        let total: f64 = parts.iter().map(|part| area(&part.boundary())).sum();
        assert!((total - area(&points)).abs() < 1e-6, "{count} columns");
        for part in &parts {
            let on_rim =
                |point: &DVec2| HullPair::new(Hull::point(), part, *point).separation().distance.abs() < 1e-9;
            assert!(part.boundary().iter().all(on_rim), "{count} columns");
        }
    }
}

#[test]
fn the_spatial_hash_finds_each_item_once_whatever_its_size() {
    let mut random = Pcg32::new(3, 1);
    let mut random_box = || {
        let mut size = || libm::exp(between(&mut random, -1.0, 3.0).powi(2) * 1.2);
        (
            dvec2(size(), size()),
            dvec2(between(&mut random, -900.0, 900.0), between(&mut random, -900.0, 900.0)),
        )
    };
    let region = |(extent, center): (DVec2, DVec2)| GridAabb::from_center(center, extent);
    let group = |item: usize| CollisionGroup { layers: 1 << (item % 2), kind: 1 };
    let (mut grid, mut boxes) = (SpatialHash::default(), Vec::new());
    for item in 0..600 {
        boxes.push(random_box());
        grid.insert(item as u32, group(item), region(boxes[item]));
    }
    for round in 0..400 {
        let moved = random_box();
        grid.relocate(
            round as u32,
            group(round),
            region(std::mem::replace(&mut boxes[round], moved)),
            region(moved),
        );
        let ((extent, center), (_, motion)) = (random_box(), random_box());
        let filter = CollisionFilter { layers: 1, kinds: 1 };
        let (direction, length) = motion.normalize_and_length();
        let (mut around, mut on_path) = (vec![0; boxes.len()], vec![0; boxes.len()]);
        grid.query_aabb(filter, GridAabb::from_center(center, extent), |item| around[item as usize] += 1);
        grid.query_sweep(filter, (center, extent), direction, length, |item| {
            on_path[item as usize] += 1;
            length
        });
        let probe = Hull::rounded_box(center, extent, 0.0);
        for (item, &(extent, center)) in boxes.iter().enumerate() {
            let hull = Hull::rounded_box(center, extent, 0.0);
            let (pair, is_wanted) = (HullPair::new(&probe, &hull, DVec2::ZERO), filter.accepts(group(item)));
            let expected = |intersects: bool| i32::from(is_wanted && intersects);
            assert!(
                (expected(pair.overlaps())..=expected(pair.closer_than(2.0).is_some()))
                    .contains(&around[item])
            );
            assert!(
                (expected(pair.overlaps() || pair.raycast(direction, length).is_some())..=expected(true))
                    .contains(&on_path[item])
            );
        }
    }
}
