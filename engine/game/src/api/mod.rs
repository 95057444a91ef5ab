//! Everything that scripts can call, each declared once with its types and help text.
//!
//! A string that names something, such as an action or a file, has one of the parameter types in [`strings`].

mod animation;
mod annotations;
mod audio;
mod callback;
mod canvas;
mod canvas_items;
pub mod colors;
mod data;
mod formats;
pub mod input;
mod lists;
mod locale;
mod maps;
mod menus;
mod navigation;
mod node;
pub mod options;
mod physics;
mod properties;
mod random;
mod rebinding;
mod save;
pub mod strings;
mod tasks;
mod visuals;
mod window;
mod world;

use std::rc::Rc;

use hotfoot_script::Api;

thread_local! {
    static API: Rc<Api> = Rc::new(declare());
}

pub fn shared() -> Rc<Api> {
    API.with(Rc::clone)
}

/// The whole API of a game. The tools add that of game tests to it.
pub fn declare() -> Api {
    let mut api = Api::default();
    colors::declare(&mut api);
    formats::declare(&mut api);
    properties::declare(&mut api);
    node::declare(&mut api);
    tasks::declare(&mut api);
    world::declare(&mut api);
    random::declare(&mut api);
    window::declare(&mut api);
    data::declare(&mut api);
    locale::declare(&mut api);
    input::declare(&mut api);
    rebinding::declare(&mut api);
    physics::declare(&mut api);
    maps::declare(&mut api);
    navigation::declare(&mut api);
    canvas::declare(&mut api);
    canvas_items::declare(&mut api);
    menus::declare(&mut api);
    audio::declare(&mut api);
    save::declare(&mut api);
    animation::declare(&mut api);
    visuals::declare(&mut api);
    api
}
