//! The window, its cursor, and links to the web.

use std::rc::Rc;

use glam::DVec2;
use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Global, Result, Vm};
use hotfoot_world::{SpriteSheet, project_path};

use super::strings::{CursorName, LinkName};
use crate::handle::handle;
use crate::host::HostAccess;
use crate::sim::nodes::load_asset;
use crate::state::window::CursorShape;
use crate::unknown::{unknown_cursor, unknown_link};

handle!(Window, "window");

const MAX_SCALE: u32 = 64;

pub(super) fn declare(api: &mut Api) {
    api.section("The window", Availability::Game);
    api.global("window", "The game's window.", Global::Constant(Window(0).value()));
    api.getter(
        "window.size",
        "The size of the screen that the game draws on: the design size, unless scaling is `expand`.",
        |vm: &Vm, _: Window| vm.screen_size(),
    );
    api.getter("window.focused", "Whether it has the keyboard.", |vm: &Vm, _: Window| {
        vm.state().input.focused()
    });

    let help = "Where the game runs: `\"linux\"`, `\"windows\"`, `\"macos\"` or `\"web\"`. In a replay, where it was recorded.";
    api.getter("window.platform", help, |vm: &Vm, _: Window| vm.state().local.platform.name().to_owned());

    macro_rules! option {
        ($name:literal, $help:literal, $($field:ident).+: $type:ty) => {
            api.getter($name, $help, |vm: &Vm, _: Window| vm.state().local.window.$($field).+);
            api.setter($name, |vm: &Vm, _: Window, value: $type| vm.state_mut().local.window.$($field).+ = value);
        };
    }
    option!("window.fullscreen", "Whether it fills the monitor.", fullscreen: bool);
    option!("window.vsync", "Whether frames wait for the monitor, as they do at first.", vsync: bool);
    let help = "Its size, as a multiple of the design size, or the largest below that which fits. 0, as at first, suits it to the monitor.";
    api.getter("window.scale", help, |vm: &Vm, _: Window| i64::from(vm.state().local.window.scale));
    api.setter("window.scale", set_scale);

    let help = "The mouse cursor: `\"default\"`, `\"hidden\"`, `\"pointer\"` or an image file.";
    api.getter("window.cursor", help, |vm: &Vm, _: Window| {
        vm.state().local.window.cursor.shape.name().to_owned()
    });
    api.setter("window.cursor", set_cursor);
    option!("window.cursor_origin", "The pixel of the cursor's image that points (its hotspot).", cursor.origin: DVec2);
    option!("window.cursor_confined", "Whether the cursor is kept inside it while it has the keyboard.", cursor.is_confined: bool);

    api.function("open_link(name)", "Opens an address under `[links]` in the player's browser.", open_link);
}

/// It takes a float, as that is what a slider gives.
fn set_scale(vm: &Vm, _: Window, scale: f64) -> Result<()> {
    if scale.fract() != 0.0 || !(0.0..=MAX_SCALE.into()).contains(&scale) {
        return Err(
            format!("`window.scale` must be a whole number from 0 to {MAX_SCALE}, not {scale}").into()
        );
    }
    vm.state_mut().local.window.scale = scale as u32;
    Ok(())
}

fn set_cursor(vm: &Vm, _: Window, name: CursorName) -> Result<()> {
    let shape = match CursorShape::named(&name) {
        Some(shape) => shape,
        None => {
            unknown_cursor(&name).map_or(Ok(()), Err)?;
            let path: Rc<str> = project_path(&name)?.into();
            load_asset(vm, SpriteSheet::KIND, &path)?;
            CursorShape::Image(path)
        }
    };
    vm.state_mut().local.window.cursor.shape = shape;
    Ok(())
}

fn open_link(vm: &Vm, name: LinkName) -> Result<()> {
    let (host, settings) = (vm.script_host(), vm.project().settings.clone());
    let address = settings.links.get(name.as_str()).ok_or_else(|| unknown_link(&settings, &name))?;
    if !host.muted.get() {
        host.link.set(Some(address.clone()));
    }
    Ok(())
}
