//! Code that the linker must keep, but that no game, or not every game, runs. Each entry is the start of a function's
//! name. One that matches nothing costs only space.

pub const NEVER_CALLED: &[&str] = &[
    // Rhai's optimizer is turned off.
    "<rhai::engine::Engine>::optimize_top_level",
    // So is rapier's continuous collision.
    "rapier2d_f64::dynamics::ccd::sweeps::sweep_fast_body",
    // Each of these takes a multibody or a soft body, and the engine makes neither.
    "<rapier2d_f64::dynamics::joint::multibody_joint::multibody::Multibody>",
    "<rapier2d_f64::dynamics::soft_body::collision_mesh::collision_mesh::SoftCollisionMesh",
    "<rapier2d_f64::dynamics::soft_body::soft_body::SoftBody>",
    "<rapier2d_f64::dynamics::soft_body::soft_body_set::soft_body_set::SoftBodySet>::tear",
    "<rapier2d_f64::dynamics::solver::soft_constraint::soft_constraints_set::soft_constraints_set::SoftConstraintsSet>::assemble_contacts",
    "<rapier2d_f64::dynamics::solver::soft_constraint::soft_constraints_set::soft_constraints_set::SoftConstraintsSet>::solve_color_constraint",
    "<rapier2d_f64::dynamics::solver::soft_constraint::soft_constraints_set::soft_constraints_set::SoftConstraintsSet>::solve_contact_chunk",
    "rapier2d_f64::geometry::narrow_phase::soft_contacts::soft_contacts_classify::",
    "rapier2d_f64::geometry::narrow_phase::soft_contacts::soft_contacts_edge_pass::",
    "rapier2d_f64::geometry::narrow_phase::soft_contacts::soft_contacts_vertex_pass::",
    "rapier2d_f64::geometry::narrow_phase::soft_contacts::soft_contacts_volume::",
    // The engine gives rapier convex shapes only (`rapier_bridge::shape_of`).
    "parry2d_f64::query::contact_manifolds::contact_manifolds_composite",
    "parry2d_f64::query::contact_manifolds::contact_manifolds_heightfield",
    "parry2d_f64::query::contact_manifolds::contact_manifolds_trimesh",
    "parry2d_f64::query::contact_manifolds::contact_manifolds_voxels",
];

/// The decoders that `hotfoot export` leaves out of a game which has no file of their format.
pub const DECODERS: [(&str, &[&str]); 2] =
    [("jpeg", &["zune_jpeg::", "<zune_jpeg::"]), ("webp", &["image_webp::", "<image_webp::"])];
