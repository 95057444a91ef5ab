//! Tests that drive the real `hotfoot` binary, on real files and under a real X server.

mod commands;
mod docs;
mod editors;
mod games;
mod maps;
mod reference;
mod reloading;
mod saving;
mod scripts;
mod shipping;
mod sound;
mod support;
mod text;
mod visuals;
#[cfg(target_os = "linux")]
mod window;
